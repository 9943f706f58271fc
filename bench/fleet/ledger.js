/** What each call was told, against how often the boards ran it. */
class Ledger {
  #runs = new Map();
  #outcomes = new Map();
  #lastTicket = 0;

  issue() {
    this.#outcomes.set(++this.#lastTicket, "unanswered");
    return this.#lastTicket;
  }

  ran(ticket) {
    this.#runs.set(ticket, (this.#runs.get(ticket) ?? 0) + 1);
  }

  /** Records a call's result, and gives its outcome. */
  settle(ticket, result) {
    const right = !result.isError && result.content[0].text === String(ticket);
    const outcome = right
      ? "done"
      : (result._meta?.["espruino-mcp/outcome"] ?? `answered ${JSON.stringify(result)}`);
    this.#outcomes.set(ticket, outcome);
    return outcome;
  }

  /** A call is lost if it got no answer, or one that the boards' own count contradicts. */
  audit() {
    const allowedRuns = { done: [1], "not-run": [0], unknown: [0, 1] };
    const totals = { calls: this.#lastTicket, done: 0, "not-run": 0, unknown: 0, lost: 0, ranTwice: 0 };
    for (const [ticket, outcome] of this.#outcomes) {
      const runs = this.#runs.get(ticket) ?? 0;
      const kept = allowedRuns[outcome]?.includes(runs);
      if (!kept) console.error(`Call ${ticket} is lost: it was ${outcome}, and ran ${runs} times`);
      totals[kept ? outcome : "lost"]++;
      if (runs > 1) totals.ranTwice++;
    }
    return totals;
  }
}

module.exports = { Ledger };
