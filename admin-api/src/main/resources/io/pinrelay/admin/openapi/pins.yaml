tags:
  - name: Pins
    description: The values that are stored for a device.

paths:
  /dashboards/{dashboard}/devices/{device}/pins:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
    get:
      operationId: listPins
      x-access: user
      tags: [Pins]
      summary: List a device's pins
      responses:
        "200":
          description: Those that have a value or a property, the virtual ones first.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Pin"}}

  /dashboards/{dashboard}/devices/{device}/pins/{pin}:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/pin"
    get:
      operationId: readPin
      x-access: user
      tags: [Pins]
      summary: Read a pin
      responses:
        "200":
          description: The pin, which need not have a value.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pin"}
    put:
      operationId: writePin
      x-access: user
      tags: [Pins]
      summary: Write a pin
      description: |
        As a write through the device API. It is stored, goes to the device and the apps, and counts in history if it is a
        number. It sets off rules, but no webhook.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [value]
              properties:
                value: {$ref: "#/components/schemas/PinInput"}
            example: {value: "75"}
      responses:
        "200":
          description: It is stored.
          content:
            application/json:
              schema:
                type: object
                required: [delivered]
                properties:
                  delivered: {type: boolean, description: Whether it went to the device. One that is offline gets it when it syncs.}

  /dashboards/{dashboard}/devices/{device}/pins/{pin}/properties:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/pin"
    patch:
      operationId: setPinProperties
      x-access: user
      tags: [Pins]
      summary: Set properties of the widgets on a virtual pin
      description: As firmware does with `setProperty`. If one is bad, none is set.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: By name, such as `label`, `color`, `min`, `max`, `onLabel` or `labels`.
              minProperties: 1
              additionalProperties: {$ref: "#/components/schemas/PinInput"}
            example: {label: Fan, color: "#23C48E"}
      responses:
        "204": {description: They are set.}

  /dashboards/{dashboard}/devices/{device}/pins/{pin}/readings:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/pin"
    post:
      operationId: addReadings
      x-access: user
      tags: [Pins]
      summary: Add back-dated readings to a pin's history
      description: |
        All or none. Each may be up to 31 days old, or up to an hour ahead. The newest becomes the pin's value, unless the pin
        has a later one or is a control pin.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: array
              minItems: 1
              maxItems: 10000
              items:
                type: array
                description: A time and a value.
                minItems: 2
                maxItems: 2
                items: {type: [number, string]}
            example: [[1767225600000, 21.5], [1767225660000, 21.7]]
      responses:
        "204": {description: They are recorded.}

components:
  schemas:
    Pin:
      type: object
      required: [pin, name, value, properties]
      properties:
        pin: {type: string, description: Such as `V1`.}
        name: {type: string, description: "The name that you have given it, or else the same as `pin`."}
        value:
          type: [string, array, "null"]
          description: The text as it was written, a list if it has several fields, or null if there is none.
          items: {type: string}
        properties:
          type: object
          description: Those that were set since the dashboard was last edited. Earlier ones are part of its widgets.
          additionalProperties: {type: string}
    PinInput:
      type: [string, number, boolean, array]
      description: A list is several fields, and a boolean is 1 or 0. Send a number as text to keep its very digits.
      items: {type: [string, number, boolean]}
