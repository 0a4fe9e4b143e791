paths:
  /qr-code:
    post:
      operationId: encodeQrCode
      x-access: user
      tags: [Sharing]
      summary: Make the QR code of a share link
      description: The link is in the body, which proxies do not log. Nothing is stored.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                # Even at four bytes a character, this fits the largest code.
                text: {type: string, minLength: 1, maxLength: 580}
            example: {text: "https://relay.example.com/#/shared/alice%40example.com/4f1c0a7e9b3d48d2a65e07c1b8f3926d"}
      responses:
        "200":
          description: The code, without the light margin that it needs.
          content:
            application/json:
              schema:
                type: object
                required: [rows]
                properties:
                  rows: {type: array, description: "From the top. A `1` is a dark square.", items: {type: string}}
