import { join } from "node:path";
import ts from "typescript";
import { deviceRoot } from "../../paths";
import { isSdkFile } from "../origin";
import type { Problem } from "../problems";

const { config } = ts.readConfigFile(join(deviceRoot, "tsconfig.json"), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent({ ...config, include: ["types"] }, ts.sys, deviceRoot);

const parsed = new Map<string, ts.SourceFile>();

/** A host that parses a file again only when its text has changed. */
function cachingHost(): ts.CompilerHost {
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  host.getSourceFile = (file, languageVersion) => {
    const text = host.readFile(file);
    if (text === undefined) return undefined;
    if (parsed.get(file)?.text !== text) parsed.set(file, ts.createSourceFile(file, text, languageVersion));
    return parsed.get(file);
  };
  return host;
}

export interface TypeCheck {
  problems: Problem[];
  /** The app's own files, with those that hold only types. */
  files: string[];
}

/** Checks the app's own files against the board's types. The SDK is read, but not checked again. */
export function checkTypes(entry: string): TypeCheck {
  const roots = [join(deviceRoot, "types", "index.d.ts"), entry];
  const program = ts.createProgram(roots, { ...options, allowJs: true }, cachingHost());
  const own = program
    .getSourceFiles()
    .filter((file) => !isSdkFile(file.fileName) && !file.fileName.includes("/node_modules/"));
  const problems = own.flatMap((file) => {
    const syntax = program.getSyntacticDiagnostics(file);
    return (syntax.length ? syntax : program.getSemanticDiagnostics(file)).map((diagnostic) => {
      const { line, character } = file.getLineAndCharacterOfPosition(diagnostic.start ?? 0);
      const message = `${ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n")} (TS${diagnostic.code})`;
      return { file: file.fileName, line: line + 1, column: character, message };
    });
  });
  return { problems, files: own.map((file) => file.fileName) };
}
