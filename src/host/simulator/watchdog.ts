import type { Calls } from "./firmware/call";
import type { Mailbox } from "./mailbox";

/** `E.enableWatchdog`, as the idle loop feeds it: the board restarts if it stays busy too long. */
export class Watchdog {
  private timer?: NodeJS.Timeout;
  private fed = true;

  constructor(
    private readonly mailbox: Mailbox,
    private readonly bite: () => void,
  ) {}

  readonly calls: Calls = {
    watchdog: ([seconds]) => {
      this.disarm();
      this.timer = setInterval(() => this.check(), Math.max(Math.round(seconds), 1) * 1000);
      this.check();
    },
    fed: () => void (this.fed = true),
  };

  disarm(): void {
    clearInterval(this.timer);
    this.fed = true;
  }

  private check(): void {
    if (!this.fed) return this.bite();
    this.fed = false;
    this.mailbox.post('$host("fed")');
  }
}
