// The players' page. Whatever comes from the fight goes into it as text, never as markup.
"use strict";

const SILENCE_MS = 10000; // the server sends the whole view at least every 4 seconds
const RETRY_MS = 1500;
const NOTICE_MS = 5000;
const DOUBLE_TAP_MS = 400; // a new question takes no tap for this long
const MOST_ROWS_ON_A_TV = 14;
const MOST_FACES_ON_A_PAD = 20;
const HEALTH_TONES = { unhurt: "good", hurt: "warning", "badly hurt": "bad" };

let view = null;
let lastMessage = "";
let stream = null;
let timer = null;
let isLockedOut = false;
let isOnlyWatching = sessionStorage.getItem("watching") === "yes";
let isSending = false;
let noticeTimer = null;
let shownQuestion = "";
let faces = [];

const byId = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function button(className, onPress, ...children) {
  const element = make("button", className, ...children);
  element.addEventListener("click", onPress);
  return element;
}

function fill(id, children) {
  byId(id).replaceChildren(...children);
  byId(id).hidden = children.length === 0;
}

// Keeping in touch

function connect() {
  stream?.close();
  stream = new EventSource("events");
  stream.onmessage = (event) => receive(event.data);
  stream.onerror = lose;
  later(lose, SILENCE_MS);
}

function later(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function receive(message) {
  later(lose, SILENCE_MS);
  if (message !== lastMessage) {
    lastMessage = message;
    view = JSON.parse(message);
    draw();
  }
  markStale(view.warning && `Out of date. ${view.warning}`);
}

async function lose() {
  stream.close();
  if (!isLockedOut) markStale("Out of date: no connection to the GM. Trying again…");
  later(connect, RETRY_MS);
  const response = await fetch("state").catch(() => null);
  isLockedOut = response?.status === 404;
  if (isLockedOut) markStale("This link no longer works. Ask the GM for the new one.");
}

function wakeUp() {
  if (document.hidden) return sleep();
  markStale("Out of date. Catching up…");
  connect();
}

// A browser allows one site six connections, so a tab that is out of sight gives up its own.
function sleep() {
  clearTimeout(timer);
  stream?.close();
}

function markStale(why) {
  fill("stale", why ? [why] : []);
  document.body.classList.toggle("stale", Boolean(why));
}

async function send(path, body) {
  if (isSending) return;
  isSending = true;
  notify("");
  if (path === "answer") fill("question", [make("h2", "", view.you.asked.prompt), make("p", "quiet", "Sending…")]);
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => null);
  isSending = false;
  if (response?.ok) return;
  notify(response ? await response.text() : "That did not reach the GM. Try again.");
  drawQuestion();
}

function notify(text) {
  fill("notice", text ? [text] : []);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill("notice", []), NOTICE_MS);
}

// Drawing

function draw() {
  drawHeader();
  const absent = view.seated && view.order.length > 0 ? [make("p", "quiet", "Your character is not in this fight.")] : [];
  fill("you", view.you ? ownCard(view.you) : absent);
  byId("order").replaceChildren(...view.order.map(orderRow));
  const columns = Math.max(1, Math.ceil(view.order.length / MOST_ROWS_ON_A_TV));
  byId("order").style.setProperty("--columns", columns);
  byId("order").style.setProperty("--rows", Math.max(1, Math.ceil(view.order.length / columns)));
  byId("order").classList.toggle("columns", columns > 1);
  if (!view.you) byId("order").querySelector(".up")?.scrollIntoView({ block: "nearest" });
  drawPicker();
  const asked = view.you?.asked;
  const question = asked ? `${asked.id} ${view.answered}` : "";
  if (question !== shownQuestion) {
    shownQuestion = question;
    faces = [];
    if (asked) fill("notice", []);
    if (asked && !view.answered) buzz();
    drawQuestion();
    const buttons = byId("question").querySelectorAll("button:enabled");
    buttons.forEach((each) => (each.disabled = true));
    setTimeout(() => buttons.forEach((each) => (each.disabled = false)), DOUBLE_TAP_MS);
  }
}

function drawHeader() {
  const next = view.order.find((who) => who.next);
  const isYourTurn = Boolean(view.you?.seen.up) && !view.is_over;
  if (isYourTurn && !document.body.classList.contains("your-turn")) buzz();
  document.body.classList.toggle("your-turn", isYourTurn);
  const isAnyoneUp = view.who_is_up !== "" && !view.is_over;
  let title = isAnyoneUp ? view.who_is_up : view.headline.split(" · ")[0];
  if (isYourTurn) title = "Your turn";
  byId("up").textContent = document.title = title;
  byId("up").style.setProperty("--letters", title.length);
  byId("round").textContent = isAnyoneUp ? `Round ${view.round}` : "";
  byId("next").textContent = next && !view.is_over ? `Next: ${view.you?.seen.next ? "you" : next.name}` : "";
}

function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

function orderRow(who) {
  const isGone = who.health !== "" && !(who.health in HEALTH_TONES);
  const pool = Object.values(who.pools)[0];
  const health = pool && !isGone ? `${pool.current}/${pool.max}` : who.health;
  const [, name, number = ""] = who.name.match(/^(.*?)( \d+)?$/s); // a copy keeps its number if it is cut
  const row = make(
    "li", ["party", "neutral"].includes(who.side) ? who.side : "",
    make("span", "marker", who.up ? "▶ up" : who.next ? "next" : ""),
    make("span", "name", make("span", "", name), make("span", "", number)),
    make("span", `health ${HEALTH_TONES[who.health] ?? "quiet"}`, health),
    make("span", "conditions", who.conditions.join(" · ")),
  );
  row.classList.toggle("up", who.up);
  row.classList.toggle("gone", isGone);
  return row;
}

function ownCard(you) {
  const line = (spans) => make("p", "", ...spans.map((span) => make("span", span.tone, span.text)));
  const state = you.seen.health in HEALTH_TONES ? [] : [make("p", "bad strong", you.seen.health)];
  return [
    make("h2", "", you.seen.name),
    ...Object.entries(you.seen.pools).map(poolRow),
    ...state,
    ...you.conditions.map((condition) => make("p", "warning", condition)),
    line(you.defences),
    ...you.gear.map(line),
  ];
}

function poolRow([label, pool]) {
  const share = pool.max > 0 ? Math.max(0, pool.current) / pool.max : 0;
  const bar = make("div", share > 0.5 ? "good" : share > 0.25 ? "warning" : "bad");
  bar.style.width = `${share * 100}%`;
  return make("div", "pool", make("span", "", label), make("div", "gauge", bar), make("b", "", `${pool.current}/${pool.max}`));
}

function drawPicker() {
  if (view.is_asking) return fill("pick", [make("h2", "", "Waiting for the GM to agree…")]);
  if (view.you || isOnlyWatching || view.free.length + view.away.length === 0) return fill("pick", []);
  const pick = (name, ...more) => button("", () => send("seat", { name }), name, ...more);
  const picks = [...view.free.map((name) => pick(name)), ...view.away.map((name) => pick(name, make("small", "", "asks the GM")))];
  const watch = () => {
    isOnlyWatching = true;
    sessionStorage.setItem("watching", "yes");
    drawPicker();
  };
  fill("pick", [make("h2", "", "Who do you play?"), make("div", "buttons", ...picks, button("quiet", watch, "Just watch"))]);
}

// Questions

function drawQuestion() {
  const asked = view.you?.asked;
  if (!asked) return fill("question", []);
  const answer = (choice, more) => () => send("answer", { question: asked.id, choice, ...more });
  let body;
  if (view.answered) {
    body = [make("p", "quiet", "Sent to the GM.")];
  } else if (asked.kind === "reaction") {
    const react = button("main", answer("yes"), asked.reaction, make("small", "", `costs ${asked.cost}`));
    body = [make("div", "buttons", button("", answer("no"), "Take it"), react)];
  } else if (asked.kind === "offer") {
    body = [make("div", "buttons", button("", answer("no"), "No"), button("main", answer("yes"), "Yes"))];
  } else if (asked.takes_a_total) {
    body = totalPad(asked, answer);
  } else {
    body = rollPad(asked.dice, answer);
  }
  fill("question", [make("h2", "", asked.prompt), ...body]);
}

function totalPad({ dice, is_to_hit }, answer) {
  const field = Object.assign(make("input", ""), { type: "number", inputMode: "numeric", required: true });
  field.placeholder = field.ariaLabel = "Total, with bonuses";
  const sendTotal = () => field.reportValidity() && answer("total", { total: field.valueAsNumber })();
  field.addEventListener("keydown", (event) => event.key === "Enter" && sendTotal());
  const natural = (face) => button("", answer("faces", { faces: dice.map((sides) => Math.min(sides, face)) }), `Natural ${face}`);
  const others = [...(is_to_hit ? [natural(1), natural(20)] : []), ...(dice.length ? [button("", answer("app"), "Roll for me")] : [])];
  return [make("div", "buttons", field, button("main", sendTotal, "Send"), ...others)];
}

function rollPad(dice, answer) {
  const chips = dice.map((sides, at) => make("span", at === faces.length ? "now" : "", `d${sides}: ${faces[at] ?? "?"}`));
  const change = (newFaces) => {
    faces = newFaces;
    drawQuestion();
  };
  const back = button("", () => change(faces.slice(0, -1)), "Back");
  const shown = make("div", "dice", ...chips);
  if (faces.length === dice.length) {
    return [shown, make("div", "buttons", back, button("main", answer("faces", { faces }), `Send ${faces.join(" ")}`))];
  }
  back.disabled = faces.length === 0;
  const pad = facesOf(dice[faces.length], (face) => change([...faces, face]));
  return [shown, pad, make("div", "buttons", back, button("", answer("app"), "Roll for me"))];
}

function facesOf(sides, take) {
  if (sides <= MOST_FACES_ON_A_PAD) {
    const keys = Array.from({ length: sides }, (_, at) => button("", () => take(at + 1), String(at + 1)));
    return make("div", sides % 5 === 0 ? "buttons pad many" : "buttons pad", ...keys);
  }
  const field = Object.assign(make("input", ""), { type: "number", inputMode: "numeric", min: 1, max: sides, required: true });
  field.setAttribute("aria-label", `The face of the d${sides}`);
  return make("div", "buttons", field, button("", () => field.reportValidity() && take(field.valueAsNumber), "Next"));
}

document.addEventListener("visibilitychange", wakeUp);
window.addEventListener("online", wakeUp);
window.addEventListener("pageshow", (event) => event.persisted && wakeUp());
if (!document.hidden) connect();
