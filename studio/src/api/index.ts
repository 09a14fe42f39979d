export { ApiError, call, fileUrl, messageOf, resourceUrl, useRevision, type Name, type Request, type Response } from "./client";
export { edit, useEdit, type Edit } from "./edit";
export { useQuery, type Query } from "./query";
export type * from "./types.gen";
