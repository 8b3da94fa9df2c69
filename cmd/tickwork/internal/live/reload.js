// Joins the page to "tickwork dev". It passes lines between the command and the game, and outlives the game.
(build => {
  const socket = new WebSocket(`ws://${location.host}/tickwork-dev?build=${encodeURIComponent(build)}`);
  const opened = new Promise(resolve => socket.addEventListener("open", resolve));
  const link = globalThis.tickworkDev = { send: line => opened.then(() => socket.send(line)) };
  let running = true, said = "";
  socket.addEventListener("message", ({ data }) => data === "reload" ? location.reload() : running && link.receive?.(data));

  const { writeSync } = fs, { run } = Go.prototype;
  fs.writeSync = (fd, bytes) => {
    if (fd === 2) said = (said + new TextDecoder().decode(bytes)).slice(-65536);
    return writeSync(fd, bytes);
  };
  Go.prototype.run = function (instance) {
    return run.call(this, instance).finally(() => {
      running = false;
      link.send(JSON.stringify({ Kind: "stopped", Text: said }));
    });
  };
})
