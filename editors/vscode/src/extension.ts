// Starts `specvise lsp` for Markdown files. Everything else is the server's work.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const pathSetting = "specvise.path";

let client: LanguageClient | undefined;
let starting = Promise.resolve();

export function activate(context: ExtensionContext): void {
  const restart = () => {
    starting = starting.then(start, start);
  };
  context.subscriptions.push(
    commands.registerCommand("specvise.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(pathSetting) && restart()),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}

async function start(): Promise<void> {
  await deactivate();
  const command = workspace.getConfiguration().get<string>(pathSetting) || "specvise";
  try {
    // The client's own report of a missing or older program names no remedy.
    await promisify(execFile)(command, ["lsp", "--help"]);
  } catch {
    void offerSetting(`Cannot run "${command} lsp". Install or update specvise, or set ${pathSetting} to where it is.`);
    return;
  }
  client = new LanguageClient(
    "specvise",
    "specvise",
    { command, args: ["lsp"] },
    { documentSelector: [{ scheme: "file", language: "markdown" }] },
  );
  await client.start();
}

async function offerSetting(message: string): Promise<void> {
  if (await window.showErrorMessage(message, "Open the setting")) {
    await commands.executeCommand("workbench.action.openSettings", pathSetting);
  }
}
