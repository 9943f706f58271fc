module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  globalSetup: "<rootDir>/test/support/announce-runtimes.js",
  testTimeout: 120_000,
  maxWorkers: 2,
  transform: {
    "\\.ts$": [
      "babel-jest",
      {
        presets: [
          ["@babel/preset-env", { targets: { node: "20" } }],
          ["@babel/preset-typescript", { allowDeclareFields: true }],
        ],
      },
    ],
  },
};
