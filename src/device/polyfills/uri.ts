// The firmware's versions go wrong on any byte above 127.

export function encodeURIComponent(text: unknown): string {
  return String(text).replace(
    /[^\w.!~*'()-]/g,
    (byte) => "%" + (256 + byte.charCodeAt(0)).toString(16).substr(1).toUpperCase(),
  );
}

export function decodeURIComponent(text: string): string {
  return text.replace(/%[\da-f]*/gi, (escape) => {
    if (escape.length < 3) throw new Error("URI malformed");
    return String.fromCharCode(parseInt(escape.substr(1, 2), 16)) + escape.substr(3);
  });
}
