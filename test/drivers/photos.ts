import jpeg from "jpeg-js";
import type { TestBoard } from "../support/board";

/** A JPEG of noise, which does not compress: a side of 300 gives about 100 KB. */
export function noisyJpeg(side: number): Buffer {
  let seed = side;
  const data = Buffer.alloc(side * side * 4).map(() => (seed = (seed * 48271) % 0x7fffffff) >> 8);
  return jpeg.encode({ width: side, height: side, data }, 80).data;
}

/** The JPEG that `take_photo` returns. An error result is thrown. */
export async function takePhoto(board: TestBoard): Promise<Buffer> {
  const { content, isError } = await board.rpc.call("self.camera.take_photo", { question: "What is it?" });
  if (isError) throw new Error(content.at(-1).text);
  expect(content).toMatchObject([{ type: "image", mimeType: "image/jpeg" }]);
  return Buffer.from(content[0].data, "base64");
}

export function show(board: TestBoard, scene: Buffer) {
  board.input("camera", "jpeg", scene.toString("base64"));
}
