// Reads an MCAP file with the reference reader, streamed and indexed, with every CRC checked.
// Prints each topic's message count and payload hash, and its last message if that is CDR.
// usage: node read-with-reference.mjs FOLDER_WITH_NODE_MODULES FILE
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

// The decompressors would otherwise try to fetch their WebAssembly by URL.
delete globalThis.fetch;
const require = createRequire(process.argv[2] + "/");
const { McapIndexedReader, McapStreamReader } = require("@mcap/core");
const { parse } = require("@foxglove/rosmsg");
const { MessageReader } = require("@foxglove/rosmsg2-serialization");
const zstd = require("@foxglove/wasm-zstd");
const lz4 = require("@foxglove/wasm-lz4");
await Promise.all([zstd.isLoaded, lz4.isLoaded]);

const file = readFileSync(process.argv[3]);
const decompressHandlers = {
  zstd: (data, size) => zstd.decompress(data, Number(size)),
  lz4: (data, size) => lz4(data, Number(size)),
};

const stream = new McapStreamReader({ validateCrcs: true, decompressHandlers });
stream.append(file);
let streamed = 0;
for (let record; (record = stream.nextRecord()); ) {
  streamed += record.type === "Message" ? 1 : 0;
  if (record.type === "DataEnd" && record.dataSectionCrc === 0) throw new Error("no data CRC");
}
if (!stream.done()) throw new Error("the stream did not reach the footer");

const reader = await McapIndexedReader.Initialize({
  decompressHandlers,
  readable: {
    size: async () => BigInt(file.length),
    read: async (offset, size) => file.subarray(Number(offset), Number(offset + size)),
  },
});
const seen = new Map();
for await (const message of reader.readMessages({ validateCrcs: true })) {
  const topic = seen.get(message.channelId) ?? { count: 0, hash: createHash("sha256") };
  seen.set(message.channelId, { ...topic, count: topic.count + 1, last: message.data });
  topic.hash.update(message.data);
}
const topics = {};
for (const [id, { count, hash, last }] of seen) {
  const channel = reader.channelsById.get(id);
  topics[channel.topic] = { count, sha256: hash.digest("hex") };
  if (channel.messageEncoding === "cdr") {
    const text = Buffer.from(reader.schemasById.get(channel.schemaId).data).toString();
    topics[channel.topic].last = new MessageReader(parse(text, { ros2: true })).readMessage(last);
  }
}
console.log(JSON.stringify({ streamed, topics }));
