/** The text of a built script; see webpack.config.js. */
declare module '*?source' {
  const text: string;
  export default text;
}
