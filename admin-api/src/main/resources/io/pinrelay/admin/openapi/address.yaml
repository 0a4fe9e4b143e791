paths:
  /address:
    get:
      operationId: getAddress
      x-access: user
      tags: [Devices]
      summary: Where devices reach this server
      description: Each port serves every protocol. What the settings do not tell is null.
      responses:
        "200":
          description: The entry host and the public ports.
          content:
            application/json:
              schema:
                type: object
                required: [host, plainPort, tlsPort]
                properties:
                  host: {type: [string, "null"]}
                  plainPort: {type: [integer, "null"]}
                  tlsPort: {type: [integer, "null"]}
