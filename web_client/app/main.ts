import "../client/index.ts";
