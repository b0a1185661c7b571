// Subscribes to everything with Foxglove's own client, and decodes it until the server closes.
// Prints the server's capabilities, the close code, and each topic's count and last message.
// usage: node watch-with-reference.mjs FOLDER_WITH_NODE_MODULES URL SUBPROTOCOL
import { createRequire } from "node:module";

const [modules, url, subprotocol] = process.argv.slice(2);
const require = createRequire(modules + "/");
const { FoxgloveClient } = require("@foxglove/ws-protocol");
const { parse } = require("@foxglove/rosmsg");
const { MessageReader } = require("@foxglove/rosmsg2-serialization");
const WebSocket = require("ws");

const ws = new WebSocket(url, [subprotocol]);
const client = new FoxgloveClient({ ws });
const seen = { topics: {}, statuses: [], framesOffTheClock: 0 };
const subscriptions = new Map();
let clock;

client.on("error", (error) => {
  console.error(error);
  process.exit(1);
});
client.on("serverInfo", (info) => {
  seen.subprotocol = ws.protocol;
  seen.capabilities = info.capabilities;
});
client.on("status", (status) => seen.statuses.push(status.message));
client.on("time", (time) => (clock = time.timestamp));
client.on("advertise", (channels) => {
  for (const channel of channels) {
    const topic = { encoding: `${channel.encoding}/${channel.schemaEncoding}`, count: 0 };
    const reader = new MessageReader(parse(channel.schema, { ros2: true }));
    seen.topics[channel.topic] = topic;
    subscriptions.set(client.subscribe(channel.id), { topic, reader });
  }
});
client.on("message", ({ subscriptionId, timestamp, data }) => {
  const { topic, reader } = subscriptions.get(subscriptionId);
  topic.count++;
  topic.last = reader.readMessage(data);
  seen.framesOffTheClock += timestamp === clock ? 0 : 1;
});
client.on("close", ({ code }) => {
  const plain = (_, value) => {
    if (typeof value === "bigint") return Number(value);
    return ArrayBuffer.isView(value) ? Array.from(value) : value;
  };
  console.log(JSON.stringify({ ...seen, code }, plain));
});
