-- Pushes jobs to a Sidekiq queue, and tells what became of them.
--
-- A job that is no longer in the queue was either taken or lost. So each push is also written in a ledger, in the same
-- atomic step: a crash, an old snapshot, a flush or a failover that loses the job loses its entry too. The queue is first
-- in, first out, so the oldest of our jobs in it is a mark: every entry with an older stamp was taken.
--
-- Bridges of two releases may share these keys, so their contents only ever gain fields.

local queue, queues, schedule = KEYS[1], KEYS[2], KEYS[3]
local pushed = KEYS[4] -- jid -> stamp: its enqueued_at in microseconds, which rises with every job
local later = KEYS[5] -- jid -> due time, while the job is in Sidekiq's schedule
local notes = KEYS[6] -- the mark, and what the last look saw

local operation, queue_name, max_length, max_memory = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local FIRST_ARGUMENT = 5

-- The ledger's entry and the list's own bookkeeping.
local OVERHEAD = 200
local UNKNOWN, WAITING, TAKEN = '?', 'w', 't'

local time = redis.call('TIME')
local now = time[1] * 1e6 + time[2]
local memory = redis.call('INFO', 'memory')

local function field(info, name)
  return string.match(info, '\n' .. name .. ':([^\r]*)') or ''
end

local function digits(number)
  return string.format('%.0f', number)
end

local function noted(name)
  return redis.call('HGET', notes, name)
end

local function note(name, value)
  if noted(name) ~= value then
    redis.call('HSET', notes, name, value)
  end
end

local function score_at(set, rank)
  return tonumber(redis.call('ZRANGE', set, rank, rank, 'WITHSCORES')[2])
end

local mark = tonumber(noted('mark')) or 0

local function next_stamp()
  return math.max(now, mark, (score_at(pushed, -1) or 0) + 1)
end

-- Sidekiq 8 reads a whole number as milliseconds, so there is always a fraction.
local function ending(stamp)
  return ',"enqueued_at":' .. string.sub(stamp, 1, -7) .. '.' .. string.sub(stamp, -6) .. '}'
end

-- Walks from one end of the queue to the first job that stands where we pushed it. Gives that job's stamp, the lowest
-- stamp met on the way (Sidekiq queues scheduled jobs and retries by itself), and whether the walk had to give up.
local function walk(from_oldest)
  local length, done, lowest = redis.call('LLEN', queue), 0, nil
  while done < length do
    if done > max_length + 1000 then
      return nil, nil, true
    end
    local last = done + math.min(done, 500)
    local jobs = redis.call('LRANGE', queue, from_oldest and -1 - last or done, from_oldest and -1 - done or last)
    for i = 1, #jobs do
      local job = jobs[from_oldest and #jobs + 1 - i or i]
      local jid = string.find(job, '"Pinrelay::', 1, true) and string.match(job, '"jid":"(%x+)"')
      local stamp = jid and tonumber(redis.call('ZSCORE', pushed, jid))
      if stamp then
        lowest = math.min(lowest or stamp, stamp)
        if string.find(job, ending(digits(stamp)), 1, true) then
          return stamp, lowest, false
        end
      end
    end
    done = last + 1
  end
  return nil, lowest, false
end

-- Eviction takes one key and leaves the others, so an evicted queue looks as if it had been worked off. Whatever may
-- have gone that way since the last call is struck from the ledger.
local function doubt_evicted()
  if not string.find(field(memory, 'maxmemory_policy'), '^allkeys') then
    return
  end
  local evictions = field(redis.call('INFO', 'server'), 'run_id') .. field(redis.call('INFO', 'stats'), 'evicted_keys')
  if noted('evictions') ~= evictions then
    if walk(false) ~= score_at(pushed, -1) then
      redis.call('ZREMRANGEBYSCORE', pushed, digits(mark), '+inf')
    end
    redis.call('DEL', later)
    note('evictions', evictions)
  end
end

-- Sidekiq empties its schedule in the order of time. It removes a job and queues it in two steps, so the job is only
-- looked for in the queue a second after it was missed.
local function follow_schedule()
  if redis.call('EXISTS', later) == 0 or math.abs(now - (tonumber(noted('emptied_at')) or 0)) < 1e6 then
    return
  end
  local emptied = math.min(score_at(schedule, 0) or math.huge, now / 1e6)
  local before = string.format('(%.6f', math.min(emptied, tonumber(noted('emptied')) or 0))
  local stamp = digits(next_stamp())
  for _, jid in ipairs(redis.call('ZRANGEBYSCORE', later, '-inf', before)) do
    redis.call('ZADD', pushed, stamp, jid)
    redis.call('ZREM', later, jid)
  end
  note('emptied', string.format('%.6f', emptied))
  note('emptied_at', digits(now))
end

local function move_mark()
  local oldest = redis.call('LINDEX', queue, -1)
  local sight = oldest and redis.sha1hex(oldest) or ''
  local nothing_taken = oldest and sight == noted('oldest')
  if nothing_taken or (score_at(pushed, -1) or -1) < mark then
    return
  end
  local _, lowest, gave_up = walk(true)
  if not gave_up then
    mark = math.max(mark, lowest or next_stamp())
    note('mark', digits(mark))
  end
  note('oldest', sight)
end

local function stamps_in(set, step)
  local jids = {}
  for i = FIRST_ARGUMENT, #ARGV, step do
    jids[#jids + 1] = ARGV[i]
  end
  return redis.call('ZMSCORE', set, unpack(jids))
end

local operations = {}

-- How many more jobs, and how many more bytes, the limits allow. A tenth of the memory is left for the buffers of
-- clients, and for the ledger's table, which doubles as it grows.
function operations.room()
  local own_limit = tonumber(field(memory, 'maxmemory')) or 0
  local limit = own_limit > 0 and math.min(max_memory, own_limit) or max_memory
  return {
    max_length - redis.call('LLEN', queue) - redis.call('ZCARD', later),
    limit * 0.9 - field(memory, 'used_memory'),
  }
end

-- Takes a jid, a due time or '', and a payload for each job. Gives how many of them, from the first, Redis now has.
function operations.push()
  local places, bytes = unpack(operations.room())
  local was_pushed, was_scheduled = stamps_in(pushed, 3), stamps_in(later, 3)
  local stamp, jobs, entries, count = next_stamp(), {}, {}, 0
  for i = FIRST_ARGUMENT, #ARGV, 3 do
    local jid, due, payload = ARGV[i], ARGV[i + 1], ARGV[i + 2]
    if not was_pushed[count + 1] and not was_scheduled[count + 1] then
      places, bytes = places - 1, bytes - #payload - OVERHEAD
      if places < 0 or bytes < 0 then
        break
      elseif due == '' then
        local text = digits(stamp + count)
        jobs[#jobs + 1] = string.sub(payload, 1, -2) .. ending(text)
        entries[#entries + 1] = text
        entries[#entries + 1] = jid
      else
        redis.call('ZADD', schedule, due, payload)
        redis.call('ZADD', later, due, jid)
      end
    end
    count = count + 1
  end
  -- A script that fails is not undone, so the ledger is written last.
  if #jobs > 0 then
    redis.call('SADD', queues, queue_name)
    redis.call('LPUSH', queue, unpack(jobs))
    redis.call('ZADD', pushed, unpack(entries))
    -- A bridge that dies at the wrong moment leaves entries behind.
    redis.call('ZREMRANGEBYRANK', pushed, 0, digits(-2 * max_length - 250000))
  end
  return count
end

-- Takes jids, and gives a letter for each.
function operations.look()
  move_mark()
  local stamps, scheduled, fates = stamps_in(pushed, 1), stamps_in(later, 1), {}
  for i = 1, #stamps do
    if stamps[i] then
      fates[i] = tonumber(stamps[i]) < mark and TAKEN or WAITING
    else
      fates[i] = scheduled[i] and WAITING or UNKNOWN
    end
  end
  return table.concat(fates)
end

doubt_evicted()
follow_schedule()
return operations[operation]()
