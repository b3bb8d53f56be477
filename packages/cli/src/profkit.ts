#!/usr/bin/env node
import { dispatch } from "./dispatch.js";
import { reportFailure } from "./failure.js";

try {
  await dispatch(process.argv.slice(2));
} catch (error) {
  process.exit(reportFailure(error));
}
