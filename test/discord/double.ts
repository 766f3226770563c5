import express from "express";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { choiceFaults, commandFaults, messageFaults } from "./limits.ts";

// Discord's gateway and REST API on 127.0.0.1, as far as a bot with slash commands meets them, written from Discord's
// documents. Whatever breaks one of its limits is refused, and fails the test.

export const TOKEN = "the-bot-s-token";
export const APPLICATION = "900000000000000001";
export const FORUM_HOOK = "900000000000000002";

const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, invalidSession: 9, hello: 10, ack: 11 };
const CALLBACK = { message: 4, deferred: 5, choices: 8 };
const AUTOCOMPLETE = 4;
const EPHEMERAL = 1 << 6;
const PRIVILEGED = (1 << 1) | (1 << 8) | (1 << 15);
const [VIEW, SEND, SEND_IN_THREADS] = [1n << 10n, 1n << 11n, 1n << 38n];
const [FIRST_ANSWER_MS, TOKEN_MS] = [3000, 15 * 60_000];

let lastId = 1_000_000_000_000_000_000n;
export const snowflake = () => String(++lastId);

const messageOf = ({ content, components = [], flags = 0 }, channel) => ({
  channel,
  content,
  isPrivate: (flags & EPHEMERAL) !== 0,
  buttons: Object.fromEntries(components.flatMap((row) => row.components).map((each) => [each.label, each.custom_id])),
});

const gatewayOn = (server, discord) => {
  let session;
  const send = (socket, payload) => socket?.send(JSON.stringify({ s: null, t: null, d: null, ...payload }));
  const dispatch = (t, d) => {
    session.events.push({ op: OP.dispatch, t, d, s: session.events.length + 1 });
    send(session.socket, session.events.at(-1));
  };
  /** As a firewall that lets HTTP through, `blocked` may "refuse" a WebSocket or let it "hang". */
  const verifyClient = ({ req }, decide) => {
    discord.knocks.push({ at: Date.now(), socket: req.socket });
    if (discord.blocked === "hang") req.socket.on("end", () => req.socket.destroy()).resume();
    else decide(!discord.blocked, 403);
  };
  const sockets = new WebSocketServer({ server, verifyClient }).on("connection", (socket) => {
    send(socket, { op: OP.hello, d: { heartbeat_interval: 41_250 } });
    socket.on("message", (bytes) => {
      const { op, d } = JSON.parse(bytes);
      if (op === OP.heartbeat) return send(socket, { op: OP.ack });
      if (d.token !== discord.gatewayToken) return socket.close(4004, "Authentication failed.");
      if (d.intents & PRIVILEGED) return socket.close(4014, "Disallowed intent(s).");
      discord.handshakes.push(op === OP.identify ? "identify" : "resume");
      if (op === OP.identify) {
        session = { id: snowflake(), socket, events: [] };
        const user = { id: APPLICATION, username: "Vitae", bot: true };
        const ready = { v: 10, user, guilds: [], session_id: session.id, resume_gateway_url: discord.gateway };
        return dispatch("READY", { ...ready, application: { id: APPLICATION, flags: 0 } });
      }
      if (op !== OP.resume || d.session_id !== session?.id) return send(socket, { op: OP.invalidSession, d: false });
      session.socket = socket;
      for (const missed of session.events.slice(d.seq)) send(socket, missed);
      dispatch("RESUMED", {});
    });
  });
  const drop = (code?) => {
    for (const socket of sockets.clients) void (code ? socket.close(code) : socket.terminate());
    if (session) session.socket = undefined;
  };
  return { dispatch, drop };
};

const restOf = (discord) => {
  const { interactions, messages, faults } = discord;
  const refuse = (response, status, code, message) => response.status(status).json({ code, message });
  const offend = (response, status, code, ...found) => (
    faults.push(...found),
    refuse(response, status, code, found[0])
  );
  const checked = (faultsOf) => (request, response, next) => {
    const found = faultsOf(request.body);
    return found.length > 0 ? offend(response, 400, 50035, ...found) : next();
  };
  const asBot = (request, response, next) =>
    request.get("authorization") === `Bot ${TOKEN}` ? next() : refuse(response, 401, 0, "401: Unauthorized");
  const answered = ({ params }, response, next) => {
    const held = (response.locals.held = interactions.get(params.token));
    const isOpen = held?.acknowledged && params.application === APPLICATION && Date.now() - held.at < TOKEN_MS;
    return isOpen ? next() : offend(response, 404, 10015, "Unknown Webhook");
  };
  const show = (held, message) => (held.messages.push(message), messages.push(message));
  /** A deferred answer keeps the privacy that it was deferred with. */
  const fill = (held, body) => {
    show(held, { ...messageOf(body, held.channel), isPrivate: held.thinking.isPrivate });
    held.thinking = undefined;
  };
  const callbackFaults = ({ type, data }) =>
    ({ [CALLBACK.message]: messageFaults, [CALLBACK.choices]: choiceFaults })[type]?.(data) ?? [];
  const nonces = new Set();

  return express
    .Router()
    .use(express.json({ limit: "1mb" }), (request, response, next) => {
      const { method, originalUrl: url, body } = request;
      discord.requests.push({ method, url, body, at: Date.now() });
      if (!/^DiscordBot \(.+, .+\)/.test(request.get("user-agent"))) return offend(response, 403, 40333, "User-Agent");
      const [status, answer, headers = {}] = discord.failures.shift() ?? [];
      return status ? response.status(status).set(headers).json(answer) : next();
    })
    .get("/gateway/bot", asBot, (_request, response) => {
      const session_start_limit = { total: 1000, remaining: 999, reset_after: 14_400_000, max_concurrency: 1 };
      response.json({ url: discord.gateway, shards: 1, session_start_limit });
    })
    .put(`/applications/${APPLICATION}/commands`, asBot, checked(commandFaults), ({ body }, response) => {
      if (discord.commandsUsedUp) return refuse(response, 400, 30034, "Max number of daily command creates reached");
      response.json((discord.commands = body));
    })
    .post("/interactions/:id/:token/callback", checked(callbackFaults), ({ params, body }, response) => {
      const held = interactions.get(params.token);
      if (held?.acknowledged) return refuse(response, 400, 40060, "Interaction has already been acknowledged.");
      // The bot is not to blame for an interaction that reached it too late.
      if (held?.id !== params.id || Date.now() - held.at > FIRST_ANSWER_MS)
        return (held?.wasHeldUp ? refuse : offend)(response, 404, 10062, "Unknown interaction");
      if ((held.type === AUTOCOMPLETE) !== (body.type === CALLBACK.choices))
        return offend(response, 400, 50035, "That is no answer to this interaction");
      held.acknowledged = true;
      if (body.type === CALLBACK.choices) held.choices = body.data.choices;
      else if (body.type === CALLBACK.deferred) held.thinking = messageOf(body.data);
      else show(held, messageOf(body.data, held.channel));
      response.status(204).end();
    })
    .patch("/webhooks/:application/:token/messages/:message", answered, checked(messageFaults), (request, response) => {
      const { held } = response.locals;
      if (request.params.message !== "@original" || !held.thinking)
        return offend(response, 404, 10008, "Unknown Message");
      fill(held, request.body);
      response.json({ id: snowflake() });
    })
    .delete("/webhooks/:application/:token/messages/:message", answered, ({ params }, response) => {
      const [original] = response.locals.held.messages;
      if (params.message !== "@original" || !original || original.isDeleted)
        return offend(response, 404, 10008, "Unknown Message");
      original.isDeleted = true;
      response.status(204).end();
    })
    .post(`/webhooks/${FORUM_HOOK}/:token`, checked(messageFaults), ({ query, body }, response) => {
      if (discord.forumHookDeleted) return refuse(response, 404, 10015, "Unknown Webhook");
      if (query.thread_id && body.thread_name) return offend(response, 400, 220002, "a thread's name and id");
      if (!query.thread_id && !body.thread_name) return refuse(response, 400, 220001, "A forum needs a thread");
      const channel_id = query.thread_id ?? snowflake();
      messages.push(messageOf(body, channel_id));
      return query.wait === "true" ? response.json({ id: snowflake(), channel_id }) : response.status(204).end();
    })
    .post("/webhooks/:application/:token", answered, checked(messageFaults), ({ body }, response) => {
      const { held } = response.locals;
      // The first follow-up to a deferred answer takes its place.
      if (held.thinking) fill(held, body);
      else show(held, messageOf(body, held.channel));
      response.json({ id: snowflake() });
    })
    .post("/channels/:channel/messages", asBot, checked(messageFaults), ({ params, body }, response) => {
      if (discord.closedTo.has(params.channel)) return refuse(response, 403, 50001, "Missing Access");
      if (body.nonce?.length > 25) return offend(response, 400, 50035, "a nonce's length");
      if (!(body.enforce_nonce && nonces.has(body.nonce))) messages.push(messageOf(body, params.channel));
      nonces.add(body.nonce);
      response.json({ id: snowflake() });
    })
    .use((request, response) => offend(response, 404, 0, `${request.method} ${request.path} is no route`));
};

/**
 * `failures` are the answers to the next requests, each as a status, a body and headers. `closedTo` holds the
 * private channels that the bot was not let into, where it may answer commands and not post.
 */
export const startDiscord = async () => {
  const discord = {
    gatewayToken: TOKEN,
    commands: [],
    handshakes: [],
    knocks: [],
    closedTo: new Set(),
    requests: [],
    failures: [],
    faults: [],
    messages: [],
    interactions: new Map(),
  };
  const server = express().use("/api/v10", restOf(discord)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const { dispatch, drop } = gatewayOn(server, discord);
  onTestFinished(() => {
    drop();
    server.close().closeAllConnections();
    expect(discord.faults).toEqual([]);
  });

  /** Sends an interaction. What it gives fills with the bot's answer, and can send it `again`. */
  const interact = (fields) => {
    const [id, token] = [snowflake(), `token-${snowflake()}`];
    const app_permissions = String(discord.closedTo.has(fields.channel.id) ? 0n : VIEW | SEND | SEND_IN_THREADS);
    const again = () =>
      dispatch("INTERACTION_CREATE", {
        id,
        token,
        application_id: APPLICATION,
        app_permissions,
        version: 1,
        ...fields,
      });
    const held = { id, type: fields.type, channel: fields.channel.id, at: Date.now(), messages: [], again };
    discord.interactions.set(token, held);
    again();
    return held;
  };
  return Object.assign(discord, { api: `http://${host}/api`, gateway: `ws://${host}`, drop, interact });
};
