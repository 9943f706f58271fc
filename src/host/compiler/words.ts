/** A long list of names is easier to read as text. */
export const words = (text: string): string[] => text.trim().split(/\s+/);
