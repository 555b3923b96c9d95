// Asks for a hint, then watches a longer search improve. It needs only the .proto files.
//
//     npm install
//     node client.js 127.0.0.1:50051
//     node client.js ipv4:127.0.0.1:50051,127.0.0.1:50052    # round robin over two replicas
//
// It sends REGICIDE_TOKEN if that is set, and uses TLS if it is given an authority's PEM file.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { promisify } = require("node:util");
const grpc = require("@grpc/grpc-js");
const protoLoader = require("@grpc/proto-loader");
const serviceConfig = require("./service-config.json");

const PROTO_ROOT = path.join(__dirname, "..", "..", "proto");
const STATE = { hand: ["AS", "4C", "4S", "6D", "7H", "8C", "9D", "10S"], enemy: "JH" };
const TIMEOUT_MILLIS = 10_000;

function connect(target, authorityFile) {
  const definition = protoLoader.loadSync("regicide_api/v1/solver.proto", {
    includeDirs: [PROTO_ROOT],
    defaults: true,
    enums: String,
    longs: String, // A seed has 64 bits, and a JavaScript number holds 53.
  });
  const { SolverService } = grpc.loadPackageDefinition(definition).regicide_api.v1;
  const credentials = authorityFile
    ? grpc.credentials.createSsl(fs.readFileSync(authorityFile))
    : grpc.credentials.createInsecure();
  const options = {
    "grpc.service_config": JSON.stringify(serviceConfig),
    // Without TLS, a proxy that the environment names would see the token.
    "grpc.enable_http_proxy": authorityFile ? 1 : 0,
  };
  return new SolverService(target, credentials, options);
}

// Only 0 and 1 are certain, so nothing else is rounded to either.
function percent(chance) {
  const text = `${(100 * chance).toFixed(1)}%`;
  if (chance === 0 || chance === 1) return text;
  return { "0.0%": "<0.1%", "100.0%": ">99.9%" }[text] ?? text;
}

function describe({ move, winProbability }) {
  return `${move.kind} ${move.cards.join(" ")} ${percent(winProbability)}`;
}

async function ask(solver, token) {
  const metadata = new grpc.Metadata();
  if (token) metadata.set("authorization", `Bearer ${token}`);
  const inTime = () => ({ deadline: Date.now() + TIMEOUT_MILLIS });

  const recommend = promisify(solver.recommend).bind(solver);
  const response = await recommend({ state: STATE }, metadata, inTime());
  for (const advised of response.recommendations) console.log(describe(advised));

  const longer = { state: STATE, limit: { millis: 500 } };
  for await (const update of solver.streamRecommend(longer, metadata, inTime())) {
    const label = update.final ? "final" : "so far";
    const best = describe(update.recommendations[0]);
    console.log(`${label}: ${best} after ${update.stats.simulations} simulations`);
  }
}

async function main([target = "127.0.0.1:50051", authorityFile]) {
  const solver = connect(target, authorityFile);
  try {
    await ask(solver, process.env.REGICIDE_TOKEN);
  } finally {
    solver.close();
  }
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
