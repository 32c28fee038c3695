// Starts `duel-dsl lsp` for scenarios and for the files of packs.
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// The server tells a pack from other YAML, and says nothing of the rest.
const DOCUMENTS = [
  { language: "duel", scheme: "file" },
  { language: "duel", scheme: "untitled" },
  { language: "yaml", scheme: "file" },
  { pattern: "**/rules/**/*.{csv,tsv}", scheme: "file" },
];
const IN_ENVIRONMENT = process.platform === "win32" ? ".venv/Scripts/duel-dsl.exe" : ".venv/bin/duel-dsl";

let client;

function program(settings) {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const installed = folders.map((folder) => path.join(folder.uri.fsPath, IN_ENVIRONMENT));
  return settings.get("path") || installed.find((file) => fs.existsSync(file)) || "duel-dsl";
}

async function start() {
  await deactivate();
  // The folder chooses the program, by its settings or its .venv.
  if (!vscode.workspace.isTrusted) return;
  const settings = vscode.workspace.getConfiguration("duel-dsl");
  const command = program(settings);
  client = new LanguageClient(
    "duel-dsl",
    { command, args: ["lsp"] },
    { documentSelector: DOCUMENTS, initializationOptions: { timeLimit: settings.get("timeLimit") } },
  );
  try {
    await client.start();
  } catch {
    const advice = vscode.env.language.startsWith("fr")
      ? `Impossible de lancer ${command}. Installez duel-dsl, ou indiquez où il est dans le réglage duel-dsl.path.`
      : `${command} could not be started. Install duel-dsl, or say where it is in the setting duel-dsl.path.`;
    vscode.window.showErrorMessage(advice);
  }
}

function activate(context) {
  context.subscriptions.push(
    vscode.workspace.onDidGrantWorkspaceTrust(start),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("duel-dsl") && start()),
  );
  return start();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
