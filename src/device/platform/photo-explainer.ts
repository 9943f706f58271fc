import type { ImageContent } from "../index";
import type { Channel } from "../server/channel";

/** The part of a tool call that an explainer uses. */
export interface PhotoCall {
  _channel: Channel;
  onCancel(listener: () => void): void;
}

/** Has the caller's backend answer a question about a photo, or returns the photo if it cannot. */
export type PhotoExplainer = (
  image: ImageContent,
  question: string,
  call: PhotoCall,
) => Promise<string> | ImageContent;

/** Only a transport sets it and only a camera reads it, so the build keeps its code only if both are used. */
export let explainPhoto: PhotoExplainer | undefined;

export function offerPhotoExplainer(explainer: PhotoExplainer): void {
  explainPhoto = explainer;
}
