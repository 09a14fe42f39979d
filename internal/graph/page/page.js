/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`The page lacks ${selector}.`);
  }
  return element;
}

const view = find("main", HTMLElement);
const drawing = find("svg", SVGSVGElement);
const search = find("#search", HTMLInputElement);
const boxes = [...drawing.querySelectorAll(".box")];
const { width, height } = drawing.viewBox.baseVal;
const zoomStep = 1.3;
let scale = 1;

const fitted = () => Math.min(view.clientWidth / width, view.clientHeight / height, 1);

/** @param {Element} box */
const titleOf = (box) => box.querySelector("title")?.textContent ?? "";

/**
 * Zooms about a point of the window, by default the middle of the view.
 * @param {number} to
 */
function zoom(to, x = view.offsetLeft + view.clientWidth / 2, y = view.offsetTop + view.clientHeight / 2) {
  const before = drawing.getBoundingClientRect();
  scale = Math.max(fitted(), Math.min(to, 4));
  drawing.style.width = `${String(width * scale)}px`;
  drawing.style.height = `${String(height * scale)}px`;
  const after = drawing.getBoundingClientRect();
  view.scrollBy(
    after.left + ((x - before.left) / before.width) * after.width - x,
    after.top + ((y - before.top) / before.height) * after.height - y,
  );
}

/**
 * Marks a box, its lines and the signposts to it.
 * @param {Element} box
 */
function choose(box) {
  for (const old of drawing.querySelectorAll(".chosen")) {
    old.classList.remove("chosen");
  }
  const related = `#${box.id}, [data-from=${box.id}], [data-to=${box.id}], [data-leads=${box.id}]`;
  for (const element of drawing.querySelectorAll(related)) {
    element.classList.add("chosen");
  }
  find("#status", HTMLElement).textContent = titleOf(box);
}

/** @param {Element} box */
function goTo(box) {
  zoom(Math.max(scale, 1));
  choose(box);
  box.scrollIntoView({ block: "center", inline: "center" });
}

/**
 * @param {string} heading
 * @param {Element[]} members
 */
function list(heading, members) {
  if (members.length === 0) {
    return [];
  }
  const title = document.createElement("h2");
  title.textContent = `${heading} (${String(members.length)})`;
  return [title, ...members.map((box) => {
    const button = document.createElement("button");
    button.textContent = box.getAttribute("data-name") ?? titleOf(box).split("\n", 1).join();
    button.classList.toggle("unreachable", box.matches(".unreachable"));
    button.addEventListener("click", () => { goTo(box); });
    return button;
  })];
}

function fillLists() {
  const wanted = search.value.toLowerCase();
  /** @param {string} selector */
  const found = (selector) => boxes.filter((box) => box.matches(selector) && titleOf(box).toLowerCase().includes(wanted));
  find("#lists", HTMLElement).replaceChildren(
    ...list("Endings", found(".ending")),
    ...list("Unreachable", found(".label.unreachable")),
    ...list("Labels", found(".label:not(.unreachable)")),
    ...list("Choices and conditions", wanted ? found(".menu, .choice, .branch") : []),
  );
}

let dragged = 0;
view.addEventListener("pointerdown", () => { dragged = 0; });
view.addEventListener("pointermove", (event) => {
  if (event.buttons !== 1 || event.pointerType !== "mouse") {
    return;
  }
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  view.scrollBy(-event.movementX, -event.movementY);
});
view.addEventListener("click", (event) => {
  const box = event.target instanceof Element && dragged < 5 ? event.target.closest(".box") : null;
  const target = document.getElementById(box?.getAttribute("data-leads") ?? "");
  if (target) {
    goTo(target);
  } else if (box) {
    choose(box);
  }
});
view.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) {
    return;
  }
  event.preventDefault();
  zoom(scale * zoomStep ** Math.max(-1, Math.min(-event.deltaY / 40, 1)), event.clientX, event.clientY);
}, { passive: false });

find("#in", HTMLElement).addEventListener("click", () => { zoom(scale * zoomStep); });
find("#out", HTMLElement).addEventListener("click", () => { zoom(scale / zoomStep); });
find("#actual", HTMLElement).addEventListener("click", () => { zoom(1); });
find("#fit", HTMLElement).addEventListener("click", () => { zoom(0); });
search.addEventListener("input", fillLists);
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") {
    document.querySelector("#lists button")?.dispatchEvent(new Event("click"));
  }
});

fillLists();
boxes[0]?.scrollIntoView({ block: "center", inline: "center" });
