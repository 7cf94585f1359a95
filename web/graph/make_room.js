// Moving nodes down, out of the way of one that has grown.
import { vueElementOf } from "./nodes.js";

const GAP = 24; // px of the graph, with room for the badge above a node

// With the title bar. A Vue node is as tall as its contents, whatever its size says.
function boundsOf(node) {
  const titleHeight = window.LiteGraph.NODE_TITLE_HEIGHT;
  const top = node.pos[1] - titleHeight;
  const height = vueElementOf(node)?.offsetHeight || titleHeight + (node.flags.collapsed ? 0 : node.size[1]);
  return { node, left: node.pos[0], right: node.pos[0] + node.size[0], top, bottom: top + height, shift: 0 };
}

const isAbove = (one, other) => one.top < other.top && one.left < other.right && other.left < one.right;

function holds(group, { left, right, top }) {
  const [x, y] = group.pos;
  const middle = (left + right) / 2;
  return x <= middle && middle <= x + group.size[0] && y <= top && top <= y + group.size[1];
}

// A group goes down as far as all of its nodes did, and stretches to keep the rest.
function refit(group, members) {
  if (!members.length) return;
  const top = group.pos[1] + Math.min(...members.map(({ shift }) => shift));
  const bottom = Math.max(top + group.size[1], ...members.map((member) => member.bottom + member.shift + GAP));
  group.pos = [group.pos[0], top];
  group.size = [group.size[0], bottom - top];
}

/** Pushes down whatever the node covers below it, and whatever that would then cover. */
export function makeRoomBelow(grown) {
  const { graph } = grown;
  const all = graph.nodes.map(boundsOf).sort((one, other) => one.top - other.top);
  const pushing = all.filter(({ node }) => node === grown);
  for (const bounds of all) {
    const above = pushing.filter((each) => isAbove(each, bounds));
    const overlap = Math.max(...above.map(({ bottom, shift }) => bottom + shift)) - bounds.top;
    if (overlap <= 0) continue;
    bounds.shift = Math.ceil(overlap) + GAP;
    bounds.node.pos = [bounds.left, bounds.node.pos[1] + bounds.shift];
    pushing.push(bounds);
  }
  for (const group of graph.groups) {
    const members = all.filter((bounds) => holds(group, bounds));
    if (members.some((member) => pushing.includes(member))) refit(group, members);
  }
  graph.setDirtyCanvas(true, true);
}
