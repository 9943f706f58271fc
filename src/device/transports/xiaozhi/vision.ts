import type { Source } from "../../server/channel";
import { type ImageContent, streamOf } from "../../server/content";
import type { Call } from "../../server/request";
import type { Connection } from "../net/connection";
import { post } from "../net/post";
import { readAnswer } from "./answer";
import type { DeviceChannel } from "./device-channel";
import { identityFields } from "./identity";

/** Streams a photo to the vision URL that the backend gave at `initialize`, and returns its answer. */
export function explainOnBackend(
  image: ImageContent,
  question: string,
  call: Call,
): Promise<string> | ImageContent {
  const channel = (call._channel._parent || call._channel) as DeviceChannel;
  const vision = channel._vision;
  // Any client may name a vision URL, but only a device's backend is sent the photo.
  if (!vision || !channel._options || call.cancelled) return image;
  const stream = streamOf(image.data);
  const boundary = "espruino-mcp-" + Math.random().toString(36).substr(2);
  const part = "--" + boundary + '\r\nContent-Disposition: form-data; name="';

  return new Promise((resolve, reject) => {
    let connection: Connection | undefined;
    let streaming = true;
    let failed = false;

    function release(): void {
      if (streaming) stream.close();
      streaming = false;
    }

    function fail(reason: unknown): void {
      failed = true;
      if (connection) connection._close(true);
      release();
      reject(new Error("The photo was not explained: " + ((reason && (reason as Error).message) || reason)));
    }

    const photo: Source = {
      _length: stream.length,
      _read(limit, deliver) {
        const count = Math.min(limit, unread);
        stream.read(count, (error, bytes) => {
          if (error || !bytes || !bytes.length) return fail(error || "The data ended early");
          const piece = E.toString(bytes).substr(0, count);
          unread -= piece.length;
          deliver(piece);
        });
      },
      _close: release,
    };
    let unread = stream.length;

    try {
      if (!unread) throw "It is empty";
      connection = post(
        {
          _url: vision.url,
          _options: channel._options,
          _fields: Object.assign(identityFields(channel._options, vision.token), {
            "Content-Type": "multipart/form-data; boundary=" + boundary,
          }),
          _body: [
            part + 'question"\r\n\r\n' + question + "\r\n" + part + 'file"; filename="camera.jpg"\r\n',
            "Content-Type: image/jpeg\r\n\r\n",
            photo,
            "\r\n--" + boundary + "--\r\n",
          ],
        },
        (failure, status, body) => {
          try {
            if (failure) throw failure;
            readAnswer(status, body);
            resolve(body);
          } catch (reason) {
            fail(reason);
          }
        },
      );
      // The first read may have failed before there was a connection to close.
      if (failed) connection._close(true);
      call.onCancel(() => fail("The call was cancelled"));
    } catch (reason) {
      fail(reason);
    }
  });
}
