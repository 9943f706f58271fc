// What `"jest": { "preset": "espruino-mcp/testing" }` gives a project: tests in TypeScript, with time to build.

export const testTimeout = 30_000;

export const transform = {
  "\\.ts$": [
    "babel-jest",
    {
      babelrc: false,
      configFile: false,
      presets: [
        [require.resolve("@babel/preset-env"), { targets: { node: "current" } }],
        require.resolve("@babel/preset-typescript"),
      ],
    },
  ],
};
