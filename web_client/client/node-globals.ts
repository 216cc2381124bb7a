// What Node 18 lacks. The npm package's build for Node has these in place of the globals.

import NodeSocket from "ws";

export { webcrypto as crypto } from "node:crypto";

/** As in a browser, code that awaited one message runs before the next is given out. */
export class WebSocket extends NodeSocket {
  constructor(url: string) {
    super(url, { allowSynchronousEvents: false });
  }
}
