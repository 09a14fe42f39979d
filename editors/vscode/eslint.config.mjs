import shared from "../../internal/web/site/eslint.config.js";

export default [...shared, { files: ["*.js"], languageOptions: { sourceType: "commonjs" } }];
