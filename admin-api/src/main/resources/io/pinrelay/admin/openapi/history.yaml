tags:
  - name: History
    description: |
      Numeric readings, rolled up by minute, hour and UTC day. The open interval is included, and intervals without readings
      are left out. Answers are streamed and have no limit; one that breaks off ends with a reset connection.

paths:
  /dashboards/{dashboard}/devices/{device}/pins/{pin}/history:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/pin"
    get:
      operationId: readHistory
      x-access: user
      tags: [History]
      summary: Read a pin's history
      parameters:
        - $ref: "#/components/parameters/historyStep"
        - $ref: "#/components/parameters/historyFrom"
        - $ref: "#/components/parameters/historyTo"
      responses:
        "200":
          description: The intervals, oldest first.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [time, count, mean, min, max, last]
                  properties:
                    time: {type: integer, description: The interval's start.}
                    count: {type: integer, description: How many readings it has.}
                    mean: {type: number}
                    min: {type: number}
                    max: {type: number}
                    last: {type: number}
    delete:
      operationId: erasePinHistory
      x-access: user
      tags: [History]
      summary: Erase a pin's history
      responses:
        "204": {description: It is gone. Current values stay.}

  /dashboards/{dashboard}/devices/{device}/history:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
    delete:
      operationId: eraseDeviceHistory
      x-access: user
      tags: [History]
      summary: Erase the history of all of a device's pins
      responses:
        "204": {description: It is gone. Current values stay.}

  /dashboards/{dashboard}/devices/{device}/pins/{pin}/history.csv:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/pin"
    get:
      operationId: downloadPinHistory
      x-access: user
      tags: [History]
      summary: Download a pin's history as CSV
      parameters:
        - $ref: "#/components/parameters/historyStep"
        - $ref: "#/components/parameters/historyFrom"
        - $ref: "#/components/parameters/historyTo"
      responses:
        "200": {$ref: "#/components/responses/HistoryCsv"}

  /dashboards/{dashboard}/devices/{device}/history.csv:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
    get:
      operationId: downloadDeviceHistory
      x-access: user
      tags: [History]
      summary: Download a device's history as CSV
      parameters:
        - $ref: "#/components/parameters/historyStep"
        - $ref: "#/components/parameters/historyFrom"
        - $ref: "#/components/parameters/historyTo"
      responses:
        "200": {$ref: "#/components/responses/HistoryCsv"}

  /dashboards/{dashboard}/history.csv:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    get:
      operationId: downloadDashboardHistory
      x-access: user
      tags: [History]
      summary: Download the history of all of a dashboard's devices as CSV
      parameters:
        - $ref: "#/components/parameters/historyStep"
        - $ref: "#/components/parameters/historyFrom"
        - $ref: "#/components/parameters/historyTo"
      responses:
        "200": {$ref: "#/components/responses/HistoryCsv"}

components:
  parameters:
    historyStep:
      name: step
      in: query
      description: The length of an interval.
      schema: {type: string, enum: [minute, hour, day], default: minute}
      example: minute
    historyFrom:
      name: from
      in: query
      description: The first interval is the one that holds this time.
      schema: {type: integer, minimum: 0, default: 0}
      example: 1767225600000
    historyTo:
      name: to
      in: query
      description: Intervals that start at this time or later are left out. Without it there is no end.
      schema: {type: integer, minimum: 0}
      example: 4102444800000

  responses:
    HistoryCsv:
      description: |
        The columns `dashboard_id,dashboard,device_id,device,pin,time,count,mean,min,max,last`, pin by pin and oldest first,
        in UTF-8 and UTC. A name that a spreadsheet would take for a formula has a `'` in front.
      content:
        text/csv:
          schema: {type: string}
