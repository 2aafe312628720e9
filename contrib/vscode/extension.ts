// Starts karelc's language server, and runs the program that is being edited. No command goes through a shell.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";

const LANGUAGES = ["karel", "karel-project", "robotin"];

let client: LanguageClient | undefined;

/** The world last chosen for each program. */
const worlds = new Map<string, string>();

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("karelc");
}

/** Windows's "Copy as path" adds quotes. */
function karelc(): string {
  return settings().get("path", "").trim().replace(/^"(.*)"$/, "$1") || "karelc";
}

/** Windows looks for a program in the current folder first, so that is never the pupil's. */
const SAFE_FOLDER = { cwd: __dirname };

/** Whether karelc starts. If not, it offers to look for it. */
async function isFound(): Promise<boolean> {
  const error = await new Promise((done) => execFile(karelc(), ["--version"], SAFE_FOLDER, done));
  if (error) void offerToFind();
  return !error;
}

async function offerToFind(): Promise<void> {
  const message = vscode.l10n.t("karelc could not be started from '{0}'.", karelc());
  if (!(await vscode.window.showErrorMessage(message, vscode.l10n.t("Find karelc…")))) return;
  const [chosen] = (await vscode.window.showOpenDialog()) ?? [];
  if (chosen) await settings().update("path", chosen.fsPath, vscode.ConfigurationTarget.Global);
}

/** On a file's last line, a supplied KONEC would push the cursor past itself. A snippet says where the cursor goes. */
const middleware: Middleware = {
  async provideOnTypeFormattingEdits(document, position, key, options, token, next) {
    const version = document.version;
    const edits = await next(document, position, key, options, token);
    const [body, end] = edits ?? [];
    const editor = vscode.window.activeTextEditor;
    if (!end?.newText.startsWith("\n") && !end?.newText.startsWith("\r")) return edits;
    const snippet = new vscode.SnippetString().appendText(body.newText).appendTabstop(0).appendText(end.newText);
    if (editor?.document === document && document.version === version) await editor.insertSnippet(snippet, body.range);
    return [];
  },
};

async function restartServer(): Promise<void> {
  await deactivate();
  if (!(await isFound())) return;
  const server = { command: karelc(), args: ["lsp"], options: SAFE_FOLDER };
  const documentSelector = LANGUAGES.map((language) => ({ language }));
  client = new LanguageClient("karelc", server, { documentSelector, middleware });
  await client.start();
}

async function chooseWorld(program: string): Promise<string | undefined> {
  const defaultUri = vscode.Uri.file(worlds.get(program) ?? path.dirname(program) + path.sep);
  const [chosen] = (await vscode.window.showOpenDialog({ defaultUri, title: vscode.l10n.t("Choose a world") })) ?? [];
  if (chosen) worlds.set(program, chosen.fsPath);
  return chosen?.fsPath;
}

/** The one last chosen, or else maze.txt for maze.karel. A project has its own city. */
function usualWorld(program: string): string[] {
  const { dir, name, ext } = path.parse(program);
  const beside = ext === ".karel" || ext === ".robotin" ? path.join(dir, name + ".txt") : "";
  return [worlds.get(program) ?? beside].filter(existsSync);
}

/** Where it is, once it has no unsaved changes. */
async function save(document: vscode.TextDocument): Promise<vscode.Uri | undefined> {
  if (document.isUntitled) return vscode.workspace.save(document.uri);
  if (document.isDirty) await document.save();
  return document.isDirty ? undefined : document.uri;
}

async function run(output: vscode.OutputChannel, askForWorld: boolean): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) return;
  const saved = await save(document);
  if (!saved || !(await isFound()) || (askForWorld && !(await chooseWorld(saved.fsPath)))) return;
  const language = document.languageId === "robotin" ? "robotin" : "karel";
  const words = ["--lang", language, "--", saved.fsPath, ...usualWorld(saved.fsPath)];
  const env = { ...process.env, LANGUAGE: vscode.env.language };
  // A task would do, but it expands a ${…} in a file's name.
  execFile(karelc(), words, { ...SAFE_FOLDER, env, maxBuffer: Infinity }, (_error, printed, errors) => {
    output.replace(printed + errors);
    if (printed || errors) output.show(true);
  });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("Karel / Robotín");
  let started = restartServer();
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("karelc.run", () => run(output, false)),
    vscode.commands.registerCommand("karelc.runInWorld", () => run(output, true)),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("karelc.path")) started = started.then(restartServer, restartServer);
    }),
  );
  await started;
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}
