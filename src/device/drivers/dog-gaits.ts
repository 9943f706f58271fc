// Poses and timings follow Espressif's servo_dog_ctrl component. Each keyframe is milliseconds, then degrees
// from neutral for the front left, front right, back left and back right legs.
import type { Keyframe } from "./servo-motion";

export type BasicAction = "forward" | "backward" | "turn_left" | "turn_right" | "stop";
export type AdvancedAction =
  | "sway_back_forth"
  | "lay_down"
  | "sway"
  | "retract_legs"
  | "shake_hand"
  | "shake_back_legs"
  | "jump_forward";

function repeated(before: Keyframe[], times: number, loop: Keyframe[], after: Keyframe[]): Keyframe[] {
  while (times--) before = before.concat(loop);
  return before.concat(after);
}

/** Two cycles of two halves. In each, the legs jump to a pose and sweep 40° across neutral at 6 ms a degree. */
function walk(first: number[], second: number[], pauseMs: number): Keyframe[] {
  const half = (pose: number[]) => [
    [0].concat(pose),
    [240].concat(pose.map((angle) => (angle > 0 ? angle - 40 : angle + 40))),
    [pauseMs],
  ];
  return repeated([], 2, half(first).concat(half(second)), [[120, 0, 0, 0, 0]]);
}

// prettier-ignore
export function gait(action: BasicAction | AdvancedAction): Keyframe[] {
  switch (action) {
    case "stop":       return [[0, 0, 0, 0, 0]];
    case "forward":    return walk([20, 15, -25, -20], [-20, -15, 25, 20], 50);
    case "backward":   return walk([-25, -20, 20, 15], [25, 20, -20, -15], 50);
    case "turn_left":  return walk([25, -20, -20, 25], [-25, 20, 20, -25], 0);
    case "turn_right": return walk([-20, 25, 25, -20], [15, -20, -20, 15], 0);
    case "lay_down":   return [[600, -60, 60, 60, -60]];
    case "retract_legs":
      return [[440, 110, -110, 0, 0], [412, 110, -110, -103, 103]];
    case "sway_back_forth": {
      const frames = [[90, -18, 18, -18, 18]];
      for (let by = 18; by > 0; by -= 3) frames.push([10 * by, by, -by, by, -by], [10 * by, -by, by, -by, by]);
      return frames.concat([[15, 0, 0, 0, 0]]);
    }
    case "sway":
      return repeated(
        [[0, 20, -20, -20, 20]],
        4, [[240, 0, -40, -40, 0], [480, 40, 0, 0, 40], [240, 20, -20, -20, 20]],
        [[120, 0, 0, 0, 0]],
      );
    case "shake_hand":
      // Espressif lifts the paw by 72°, which is 2° past the end of the servo's travel.
      return repeated(
        [[480, 0, 0, -60, 60], [0, 0, 70]],
        10, [[240, 0, 57], [240, 0, 70]],
        [[3000], [360, 0, 0], [480, 0, 0, 0, 0]],
      );
    case "shake_back_legs":
      return repeated(
        [[270, 36, -36, 54, -54]],
        12, [[42, 36, -36, 60, -48], [84, 36, -36, 42, -66], [42, 36, -36, 54, -54]],
        [[270, 0, 0, 0, 0]],
      );
    case "jump_forward":
      return [
        [0, 0, 0, 0, 0], [300], [0, -30, 30, -60, 60], [300], [0, 70, -70], [40], [0, -70, 70], [20],
        [0, -70, 70, 20, -20], [150], [0, 0, 0], [200],
      ];
  }
  throw new Error("The dog has no action " + action);
}
