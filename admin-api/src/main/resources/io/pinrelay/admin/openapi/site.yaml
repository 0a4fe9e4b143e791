paths:
  /site:
    get:
      operationId: getSite
      x-access: anyone
      tags: [Your account]
      summary: The ways in that this server offers
      responses:
        "200":
          description: What a sign-in page needs to know.
          content:
            application/json:
              schema:
                type: object
                required: [openRegistration, sendsMail]
                properties:
                  openRegistration: {type: boolean}
                  sendsMail: {type: boolean, description: Whether a forgotten password can be reset by mail.}
