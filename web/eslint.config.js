import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(globalIgnores(["dist", "src/check/examples", "tests/solutions"]), {
  files: ["**/*.{ts,tsx}"],
  extends: [js.configs.recommended, ts.configs.recommendedTypeChecked, ts.configs.stylistic],
  languageOptions: { parserOptions: { projectService: true } },
});
