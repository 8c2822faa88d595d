export default {
  // Relative addresses let the built page live in any folder of any host.
  base: "./",
  build: { target: "es2022", modulePreload: false },
};
