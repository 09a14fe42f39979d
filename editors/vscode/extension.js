const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function deactivate() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.stop();
  }
}

async function restart() {
  await deactivate();
  const command = vscode.workspace.getConfiguration("novella").get("path", "novella");
  // Another extension may have claimed .rpy files for a language of its own.
  const documentSelector = [{ language: "novella" }, { language: "renpy" }, { pattern: "**/*.{nml,as}" }].map((files) => ({ scheme: "file", ...files }));
  client = new LanguageClient("novella", "Novella", { command, args: ["lsp"] }, { documentSelector, initializationOptions: { pictures: true } });
  try {
    await client.start();
  } catch {
    const setting = "Open the Setting";
    const answer = await vscode.window.showErrorMessage(`"${command} lsp" did not start. Put novella on the PATH, or set novella.path.`, setting);
    if (answer === setting) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "novella.path");
    }
  }
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("novella.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("novella.path")) {
        void restart();
      }
    }),
  );
  void restart();
}

module.exports = { activate, deactivate };
