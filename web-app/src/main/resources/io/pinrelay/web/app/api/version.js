/** The half of a dashboard's ETag that only edits change. An edit under it may undo a property that a device has just set. @param {string} etag */
export const withoutProperties = (etag) => /[\da-f]{24}/.exec(etag)?.[0] ?? etag;
