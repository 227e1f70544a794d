export { CONTENT_NAMES, OPERATIONS, OTLP_NAMES, OWN_NAMES } from "./attribute-names.ts";
export { OtlpExporter, type OtlpExporterOptions } from "./exporter.ts";
