# The head of the API's OpenAPI document. Each Routes names further parts in this folder, which add `paths`,
# `components` and `tags`. The merged document drives routing and validation, and is served at /api/v1/openapi.json.
#
# What an operation states:
#   operationId   The name that its handler is registered under.
#   x-access      Who may call it: anyone, user or admin. `security` and the `default` error response follow from it.
#   responses     Its first 2xx code is the status of a success. A handler that gives null answers 204.
#   parameters    In the path, the query or a header; each a string, integer, number or boolean. A `default` is filled in.
#   requestBody   Always application/json.
# A path outside /api/v1 has `servers: [{url: /}]`. An operation with `x-without-postgres: true` takes a token that was
# in use when Postgres went away.
#
# Examples are tests. Each operation is called, through a node that is not the account's home, with the `example` of
# each of its parameters and of its JSON body. That call must succeed, and its answer must fit the response's schema.
# The same request is then sent without the right to it, by another user, and with each of its values spoilt.
# So every required parameter and body needs an example that fits the account that e2e.ApiFixture makes:
#   alice@example.com, whose password is "a long test password", and who is the caller unless that takes an admin;
#   her active dashboard 1, with devices 0 (online) and 1, tag 100000, and widget 1: a slider on V1 of device 0, at 42.
# Each operation gets the dashboard afresh. What else an operation needs, such as a thing to delete or an id that
# cannot be known here, is arranged in e2e.ApiArrangements.
openapi: 3.1.0
info:
  title: Pinrelay
  version: "1"
  description: |
    Any node answers for any account. Log in at `POST /login`, and send the token, or an API key, as
    `Authorization: Bearer`. Times are epoch milliseconds.
servers:
  - url: /api/v1
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A login token or an API key.
  responses:
    User:
      description: The user.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/User"}
    Error:
      description: The request was refused, or the server could not do it.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Error:
      type: object
      required: [status, cause]
      properties:
        status: {type: integer, description: The HTTP status.}
        cause: {type: string, description: "What is wrong, for a person to read."}
    Time:
      type: integer
      format: int64
      description: Epoch milliseconds.
    Email:
      type: string
      maxLength: 300
      description: An e-mail address. Letter case does not matter.
    AppName:
      type: string
      maxLength: 64
      description: The app that the account was made in, if not the usual `Blynk`. An address may have an account in each.
    NewPassword:
      type: string
      format: password
      minLength: 8
      maxLength: 500
    User:
      type: object
      required: [email, app, admin, disabled, invited, created, node]
      properties:
        email: {type: string}
        app: {type: string}
        admin: {type: boolean}
        disabled: {type: boolean}
        invited: {type: boolean, description: Whether the user has yet to choose a password.}
        created: {$ref: "#/components/schemas/Time"}
        node: {type: [string, "null"], description: "The account's home, if it has one at the moment."}
