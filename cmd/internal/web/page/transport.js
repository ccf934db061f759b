// Carries the page's requests to whatever answers them.

/** @type {(url: string, init?: RequestInit) => Promise<Response>} */
export const send = (url, init) => fetch(url, init);
