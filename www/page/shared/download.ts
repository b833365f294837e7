/** Hands a file to the browser's downloads. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads the URL after the click returns, and gives no signal when it has.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
