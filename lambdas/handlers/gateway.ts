import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import type { HttpRequest, HttpResponse } from "../http/exchange.js";

export function fromGateway({
  requestContext,
  rawPath,
  rawQueryString,
  headers,
  cookies,
  body,
  isBase64Encoded,
}: APIGatewayProxyEventV2): HttpRequest {
  return {
    method: requestContext.http.method,
    origin: `https://${requestContext.domainName}`,
    target: rawQueryString ? `${rawPath}?${rawQueryString}` : rawPath,
    headers: cookies ? { ...headers, cookie: cookies.join("; ") } : (headers ?? {}),
    body: Buffer.from(body ?? "", isBase64Encoded ? "base64" : "utf8"),
    caller: requestContext.http.sourceIp,
    id: requestContext.requestId,
  };
}

export function toGateway({ status, headers, body }: HttpResponse): APIGatewayProxyStructuredResultV2 {
  const isText = typeof body === "string";
  return {
    statusCode: status,
    headers,
    body: isText ? body : Buffer.from(body).toString("base64"),
    isBase64Encoded: !isText,
  };
}
