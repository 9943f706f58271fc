// Run by `npm run test:package` and not by `npm test`: it installs from the registry, which takes minutes.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "../../src/host/paths";

const folder = mkdtempSync(join(tmpdir(), "espruino-mcp-package-"));
afterAll(() => rmSync(folder, { recursive: true }));

// `npm run` tells its children about this checkout, and puts its tools on PATH.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local)/.test(name)),
);
env.PATH = env.PATH.split(":")
  .filter((path) => !path.includes("node_modules"))
  .join(":");

const run = (cwd, [command, ...args], input?) =>
  execFileSync(command, args, { cwd, env, input, encoding: "utf8", stdio: "pipe" });

const sources = {
  "npm pack": () => {
    const [{ filename }] = JSON.parse(
      run(packageRoot, ["npm", "pack", "--json", "--ignore-scripts", "--pack-destination", folder]),
    );
    return join(folder, filename);
  },
  "a git URL": () => `git+${pathToFileURL(packageRoot)}`,
};

test.each(Object.keys(sources))(
  "installed from %s, it makes a project that needs it no more, and builds, runs and tests",
  (source) => {
    const installed = join(folder, source);
    mkdirSync(installed);
    writeFileSync(join(installed, "package.json"), "{}");
    run(installed, ["npm", "install", "--prefer-offline", sources[source]()]);
    run(installed, ["npx", "--no", "espruino-mcp", "init", "made", "--no-install"]);

    const project = join(folder, `project from ${source}`);
    cpSync(join(installed, "made"), project, { recursive: true });
    rmSync(installed, { recursive: true });
    run(project, ["npm", "install", "--prefer-offline"]);

    run(project, ["npm", "run", "build"]);
    expect(readFileSync(join(project, "dist", "app.js"), "utf8")).toContain("Hello, ");
    const request =
      '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"self.greeter.say_hello"}}\n';
    const reply = JSON.parse(run(project, ["npm", "start", "--silent"], request));
    expect(reply.result.content[0].text).toBe("Hello, world!");
    expect(JSON.parse(run(project, ["npx", "--no", "--", "jest", "--json"]))).toMatchObject({
      numPassedTests: 2,
    });

    // An editor goes by the project's tsconfig.json: it must know the board's globals, and not Node's.
    writeFileSync(
      join(project, "src", "types.ts"),
      'digitalWrite(D2, require("Storage").getFree() > 0);\n// @ts-expect-error\nBuffer.alloc(1);\n',
    );
    for (const config of [".", "test"])
      expect(run(project, ["npx", "--no", "--", "tsc", "-p", config])).toBe("");
  },
  900_000,
);
