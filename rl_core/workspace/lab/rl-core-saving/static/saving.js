// A JupyterLab extension, small enough to need no bundler. The server's half is saving.py.
(() => {
  const PATIENCE = 8000; // a save waits for ever on the "file changed" dialog

  // Gives the path written. What cannot be saved in place goes into a new file beside it.
  async function save(app, context) {
    try {
      await Promise.race([context.save(), new Promise((_, fail) => setTimeout(fail, PATIENCE))]);
      return context.path;
    } catch {
      const path = context.path.replace(/(\.[^./]*)?$/, `.unsaved-${Date.now()}$1`);
      const file = { type: "file", format: "text", content: context.model.toString() };
      return app.serviceManager.contents.save(path, file).then(() => path, () => null);
    }
  }

  async function saveAll(app) {
    const edited = [...app.shell.widgets("main")].map((w) => w.context).filter((c) => c?.model.dirty);
    const front = app.shell.currentWidget?.context;
    // The one in front is saved last, since the next start opens the newest file.
    const behind = [...new Set(edited)].filter((context) => context !== front);
    const paths = await Promise.all(behind.map((context) => save(app, context)));
    return edited.includes(front) ? [...paths, await save(app, front)] : paths;
  }

  function listen(app) {
    const socket = new WebSocket(`${app.serviceManager.serverSettings.wsUrl}rl-core/saving`);
    socket.onmessage = async () => socket.send(JSON.stringify(await saveAll(app)));
    socket.onclose = () => setTimeout(listen, 1000, app); // a tab left open meets the next server
  }

  const plugin = { id: "rl-core-saving:plugin", autoStart: true, activate: listen };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["rl-core-saving"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
