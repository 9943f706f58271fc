import { type Calls, literal } from "./firmware/call";

interface Question {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Running out of memory can swallow a wake-up or an answer, so the board is asked again this often. */
const RETRY_MS = 250;

/** Code that waits for the board to be idle: hardware events, and the host's own questions. */
export class Mailbox {
  private waiting: { code: string; question?: Question }[] = [];
  /** The board has taken this one, and not answered it. */
  private asked?: Question;
  private retry?: NodeJS.Timeout;

  constructor(private readonly wake: () => void) {}

  readonly calls: Calls = {
    next: () => {
      this.asked?.reject(new Error("The board ran out of memory or stack before it answered"));
      const { code = "", question } = this.waiting.shift() ?? {};
      this.asked = question;
      if (this.waiting.length) this.wake();
      return Buffer.from(code, "latin1");
    },
    answer: ([{ value, error }]) => {
      if (error) this.asked?.reject(new Error(error));
      else this.asked?.resolve(value);
      this.asked = undefined;
    },
  };

  post(code: string, question?: Question): void {
    if (this.waiting.push({ code, question }) === 1) this.wake();
    this.retry ??= setInterval(() => this.wakeAgain(), RETRY_MS).unref();
  }

  /** Evaluates source text, a string of bytes, on the board, and gives its value by way of JSON. */
  evaluate(code: string): Promise<unknown> {
    return this.ask(
      `try{$host("answer",[{value:eval(${literal(code)})}])}catch(e){$host("answer",[{error:""+e}])}`,
    );
  }

  /** Runs code that calls `$host("answer")` itself. */
  ask(code: string): Promise<unknown> {
    return new Promise((resolve, reject) => this.post(code, { resolve, reject }));
  }

  /** The power has gone. */
  clear(reason: string): void {
    for (const question of [this.asked, ...this.waiting.map((each) => each.question)])
      question?.reject(new Error(reason));
    this.waiting = [];
    this.asked = undefined;
    this.wakeAgain();
  }

  private wakeAgain(): void {
    if (this.waiting.length || this.asked) return this.wake();
    clearInterval(this.retry);
    this.retry = undefined;
  }
}
