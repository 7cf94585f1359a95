// A thing has one colour in the 3D view, the lens view and the timeline.

export const COLORS = {
  camera: "#ffb547",
  focus: "#4fd8e8",
  subject: "#b79cff", // a subject's moves
  source: "#8fe3a5", // moves on a video's own camera and time
  ink: "#e8eaee",
  dim: "#8b919c",
  stage: "#15171b",
  axes: ["#f2555a", "#6fd35b", "#4c8dff"],
};
const SUBJECTS = ["#b79cff", "#ff8fb8", "#8fe3a5", "#f3e07a", "#8fb8ff", "#ff9f7a"];

export const subjectColor = (index) => SUBJECTS[index % SUBJECTS.length];
