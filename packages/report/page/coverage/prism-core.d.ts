// The core alone, without the languages of the package's main file.
declare module "prismjs/components/prism-core.js" {
  import Prism from "prismjs";

  export default Prism;
}
