import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { pdfjsFiles } from "./pdfjs-files.ts";

export default defineConfig({
  plugins: [react(), tailwindcss(), pdfjsFiles()],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The server's content security policy refuses fonts in data: URLs.
    assetsInlineLimit: 0,
    // The API reference is one large library, which only its own page loads.
    chunkSizeWarningLimit: 800,
  },
});
