/** The page's content security policy lets it load no `data:` URL, so this reads the bytes itself. */
export function readDataUrl(url: string): Uint8Array<ArrayBuffer> {
  const comma = url.indexOf(",");
  const body = url.slice(comma + 1);
  const unescaped = body.replace(/%([0-9a-f]{2})/gi, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  const text = /;base64$/i.test(url.slice(0, comma)) ? atob(unescaped) : unescaped;
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}
