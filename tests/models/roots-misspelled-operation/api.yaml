openapi: 3.0.3
info: { title: Clients, version: "1" }
paths:
  /clients:
    post:
      operationId: createOAuth2Client
      responses: { "204": { description: Created. } }
