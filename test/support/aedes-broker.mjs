// aedes is an ES module, which jest cannot load, so broker.ts runs it here.
import { createServer } from "node:net";
import { Aedes } from "aedes";

const { port, login } = JSON.parse(process.argv[2]);
const broker = await Aedes.createBroker({
  authenticate(client, username, password, done) {
    done(null, !login || (username === login.username && `${password}` === login.password));
  },
});
createServer({ noDelay: true }, broker.handle).listen(port, "127.0.0.1");
process.stdin.on("end", () => process.exit()).resume();
