/* eslint-disable @typescript-eslint/no-explicit-any -- tests look inside whatever arrives */
type Message = any;

/** A plain JSON-RPC client over any way of sending and receiving text. */
export class Rpc {
  /** Everything received, parsed, and the same as it came. */
  readonly messages: Message[] = [];
  readonly lines: string[] = [];
  private waiters: {
    matches(message: Message): boolean;
    resolve(message: Message): void;
    reject(error: Error): void;
  }[] = [];
  private lastId = 0;

  constructor(readonly sendText: (text: string) => void) {}

  receive(text: string) {
    const message = JSON.parse(text);
    this.lines.push(text);
    this.messages.push(message);
    const waiter = this.waiters.find(({ matches }) => matches(message));
    this.waiters = this.waiters.filter((each) => each !== waiter);
    waiter?.resolve(message);
  }

  /** Fails whatever is still waiting, for those who still listen. */
  close(reason: string) {
    for (const { reject } of this.waiters.splice(0)) reject(new Error(`No reply: ${reason}`));
  }

  /** The next message that matches. */
  next(matches: (message: Message) => boolean = () => true): Promise<Message> {
    const promise = new Promise((resolve, reject) => this.waiters.push({ matches, resolve, reject }));
    promise.catch(() => {});
    return promise;
  }

  /** Sends text as it is, and gives the next message that is not a notification. */
  exchange(text: string): Promise<Message> {
    const reply = this.next((message) => !message.method);
    this.sendText(text);
    return reply;
  }

  /** The whole reply, with its `result` or `error`. */
  request(method: string, params?: unknown, id: string | number = ++this.lastId): Promise<Message> {
    const reply = this.next((message) => message.id === id && !message.method);
    this.sendText(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    return reply;
  }

  notify(method: string, params?: unknown) {
    this.sendText(JSON.stringify({ jsonrpc: "2.0", method, params }));
  }

  /** A tool's `result`. A JSON-RPC error is thrown. */
  async call(name: string, args: object = {}): Promise<Message> {
    const { result, error } = await this.request("tools/call", { name, arguments: args });
    if (error) throw new Error(`${name}: ${error.message}`);
    return result;
  }

  /** The text of a tool's result. An `isError` result is thrown. */
  async text(name: string, args?: object): Promise<string> {
    const { content, isError } = await this.call(name, args);
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
}
