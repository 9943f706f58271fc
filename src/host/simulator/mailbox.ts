import { type Calls, literal } from "./firmware/call";

interface Question {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Code that waits for the board to be idle: hardware events, and the host's own questions. */
export class Mailbox {
  private waiting: string[] = [];
  private readonly questions = new Map<number, Question>();
  private lastId = 0;

  constructor(private readonly wake: () => void) {}

  readonly calls: Calls = {
    next: () => {
      const code = this.waiting.shift() ?? "";
      this.ring();
      return Buffer.from(code, "latin1");
    },
    answer: ([id, value, error]) => {
      const question = this.questions.get(id);
      this.questions.delete(id);
      if (error) question?.reject(new Error(error));
      else question?.resolve(value.value);
    },
  };

  post(code: string): void {
    if (this.waiting.push(code) === 1) this.wake();
  }

  /** Rings again for whatever is waiting. */
  ring(): void {
    if (this.waiting.length) this.wake();
  }

  /** Evaluates source text, a string of bytes, on the board, and gives its value by way of JSON. */
  ask(code: string): Promise<unknown> {
    return this.question(
      (id) =>
        `try{$host("answer",[${id},{value:eval(${literal(code)})}])}catch(e){$host("answer",[${id},0,""+e])}`,
    );
  }

  /** The interpreter's variables: in use, in all, and in the prelude. */
  measure(): Promise<unknown> {
    return this.question((id) => `$memory(${id})`);
  }

  private question(code: (id: number) => string): Promise<unknown> {
    const id = ++this.lastId;
    this.post(code(id));
    return new Promise((resolve, reject) => this.questions.set(id, { resolve, reject }));
  }

  /** The power has gone. */
  clear(reason: string): void {
    this.waiting = [];
    for (const question of this.questions.values()) question.reject(new Error(reason));
    this.questions.clear();
  }
}
