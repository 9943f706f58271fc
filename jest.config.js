module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  testTimeout: 120_000,
  maxWorkers: 2,
  transform: {
    "\\.ts$": [
      "babel-jest",
      { presets: [["@babel/preset-env", { targets: { node: "20" } }], "@babel/preset-typescript"] },
    ],
  },
};
