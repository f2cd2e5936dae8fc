// Loaded before a script, so that it fails if it turns to the network.
import { Socket } from "node:net";

globalThis.fetch = Socket.prototype.connect = () => {
  console.error("the script tried to use the network");
  process.exit(1);
};
