import { expect, test } from "@jest/globals";
import { useBoard } from "espruino-mcp/testing";

// Builds the app once, and starts it on a fresh virtual board for each test.
const board = useBoard("src/main.ts");

test("greets by name", async () => {
  expect(await board.call("self.greeter.say_hello", { name: "世界" })).toBe("Hello, 世界!");
});

test("greets the world by default", async () => {
  expect(await board.call("self.greeter.say_hello")).toBe("Hello, world!");
});
