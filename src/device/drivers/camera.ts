import { ImageContent, McpServer, Property, PropertyList, kPropertyTypeString } from "../index";
import { explainPhoto } from "../platform/photo-explainer";
import { loadSetting, saveSetting } from "../platform/settings";
import { parts } from "./part";

export interface Camera {
  /** The photo stays in the module and is read as it is sent. Return it from a handler, or close its stream. */
  takePhoto(): Promise<ImageContent>;
  /** Turns later photos by 180°, or back. It is stored. */
  toggleFlipped(): boolean;
  getState(): { flipped: boolean };
}

/** A module that holds one JPEG. Its errors complete the sentence "The camera …". */
export interface CameraModule {
  /** Takes a photo and gives its length. `afresh` says that the module's state is unknown or must change. */
  _capture(flipped: boolean, afresh: boolean): Promise<number>;
  /** Reads on from where the last read ended, which is `offset`. It always settles. */
  _read(offset: number, count: number, done: (error: string | undefined, bytes?: string) => void): void;
  /** What replaces a flipped photo's first two bytes, for a module that cannot turn the picture itself. */
  _flippedStart?: string;
}

const JPEG_START = "\xff\xd8";
const FIRST_READ_BYTES = 8;
const MAX_PHOTO_BYTES = 4000000;
/** A photo that nobody has read for this long gives way to a new one. It outlasts every module's own waits. */
const ABANDONED_AFTER_S = 15;

/** What the camera modules share: one photo at a time, the stored flip, and the tools. */
export function camera(name: string, tools: boolean | undefined, module: CameraModule): Camera {
  /** The photo that the module holds, until it has been read or given up. */
  let current: object | undefined;
  let lastUse = 0;
  let afresh = true;

  const failure = (reason: unknown) => {
    afresh = true;
    return new Error("The " + name + " " + reason);
  };
  const takePhoto = () =>
    new Promise<ImageContent>((resolve, reject) => {
      if (current && Math.abs(getTime() - lastUse) < ABANDONED_AFTER_S)
        throw new Error("The " + name + " is busy with another photo: try again in a moment");
      lastUse = getTime();
      const flipped = part.getState().flipped;
      let offset = FIRST_READ_BYTES;
      let ahead = "";
      const stream = {
        length: 0,
        read: (count: number, done: (error: unknown, bytes?: string) => void) => {
          if (current !== stream) return done(failure("has taken a newer photo"));
          lastUse = getTime();
          const first = ahead.substr(0, count);
          ahead = ahead.substr(count);
          if (first) return done(undefined, first);
          offset += count;
          module._read(offset - count, count, (error, bytes) => done(error && failure(error), bytes));
        },
        close: () => {
          if (current === stream) current = undefined;
        },
      };
      const fail = (reason: unknown) => {
        stream.close();
        reject(failure(reason));
      };
      current = stream;

      const captured = module._capture(flipped, afresh);
      afresh = false;
      captured
        .then((length) => {
          if (!(length > FIRST_READ_BYTES && length <= MAX_PHOTO_BYTES))
            throw "reports a photo of " + length + " bytes";
          // Looking at its start now makes a wrong photo an error, before any of the reply has been sent.
          module._read(0, FIRST_READ_BYTES, (error, bytes) => {
            if (error || bytes!.substr(0, 2) !== JPEG_START)
              return fail(error || "sent something that is not a JPEG");
            ahead = ((flipped && module._flippedStart) || JPEG_START) + bytes!.substr(2);
            stream.length = length + ahead.length - FIRST_READ_BYTES;
            resolve(new ImageContent("image/jpeg", stream));
          });
        })
        .catch(fail);
    });

  const part: Camera = {
    takePhoto,
    toggleFlipped: () => {
      saveSetting(name + ".flipped", !part.getState().flipped);
      return (afresh = true);
    },
    getState: () => ({ flipped: !!loadSetting(name + ".flipped") }),
  };

  if (tools !== false) {
    const server = McpServer.GetInstance();
    server.AddTool(
      `self.${name}.take_photo`,
      `Take a photo with the ${name}. Use it whenever you are asked to look at something. ` +
        "It returns the photo, or an answer to the question where a vision service is connected.",
      PropertyList([
        Property("question", kPropertyTypeString, "What is in this photo?", "What you want to know"),
      ]),
      (args, call) =>
        takePhoto().then<ImageContent | string>((photo) =>
          explainPhoto ? explainPhoto(photo, args.question, call) : photo,
        ),
      { timeoutMs: 60000 },
    );
    server.AddTool(
      `self.${name}.set_camera_flipped`,
      `Turn the picture of the ${name} upside down, or back again. Use it when photos come out upside down.`,
      PropertyList(),
      part.toggleFlipped,
    );
  }
  return (parts[name] = part);
}
