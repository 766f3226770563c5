import gossip from "@eventstore/db-client/generated/gossip_pb.js";
import shared from "@eventstore/db-client/generated/shared_pb.js";
import streams from "@eventstore/db-client/generated/streams_pb.js";
import { randomUUID } from "node:crypto";

const { AppendResp, ReadResp } = streams;

const empty = () => new shared.Empty();
const uuid = (id) => new shared.UUID().setString(id);
const identifier = (name) => new shared.StreamIdentifier().setStreamName(Buffer.from(name));
const at = (message, position) => message.setCommitPosition(`${position}`).setPreparePosition(`${position}`);

export const streamOf = (options) => Buffer.from(options.getStreamIdentifier().getStreamName_asU8()).toString();

export const expectationOf = (options) => {
  if (options.hasRevision()) return BigInt(options.getRevision());
  if (options.hasNoStream()) return "no_stream";
  return options.hasStreamExists() ? "stream_exists" : "any";
};

export const eventOf = (proposed) => ({
  id: proposed.getId().getString(),
  type: proposed.getMetadataMap().get("type"),
  contentType: proposed.getMetadataMap().get("content-type"),
  data: Buffer.from(proposed.getData_asU8()),
  metadata: Buffer.from(proposed.getCustomMetadata_asU8()),
});

export const appended = ({ revision, position }) =>
  new AppendResp().setSuccess(
    new AppendResp.Success().setCurrentRevision(`${revision}`).setPosition(at(new AppendResp.Position(), position)),
  );

export const conflict = (expected, current) => {
  const wrong = new AppendResp.WrongExpectedVersion();
  if (current === undefined) wrong.setCurrentNoStream(empty());
  else wrong.setCurrentRevision(`${current}`);
  if (expected === "any") wrong.setExpectedAny(empty());
  else if (expected === "no_stream") wrong.setExpectedNoStream(empty());
  else if (expected === "stream_exists") wrong.setExpectedStreamExists(empty());
  else wrong.setExpectedRevision(`${expected}`);
  return new AppendResp().setWrongExpectedVersion(wrong);
};

export const deletion = (kind, { position }) =>
  new streams[kind]().setPosition(at(new streams[kind].Position(), position));

export const recorded = (record) => {
  const event = at(new ReadResp.ReadEvent.RecordedEvent(), record.position)
    .setId(uuid(record.id))
    .setStreamIdentifier(identifier(record.stream))
    .setStreamRevision(`${record.revision}`)
    .setData(record.data)
    .setCustomMetadata(record.metadata);
  event
    .getMetadataMap()
    .set("type", record.type)
    .set("content-type", record.contentType)
    .set("created", `${record.created}`);
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event).setCommitPosition(`${record.position}`));
};

export const notFound = (stream) =>
  new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifier(stream)));

export const confirmation = () =>
  new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation().setSubscriptionId(randomUUID()));

export const caughtUp = () => new ReadResp().setCaughtUp(new ReadResp.CaughtUp());

export const checkpoint = ({ position }) => new ReadResp().setCheckpoint(at(new ReadResp.Checkpoint(), position));

export const clusterInfo = ({ nodes, leader }) =>
  new gossip.ClusterInfo().setMembersList(
    nodes.map((node) =>
      new gossip.MemberInfo()
        .setInstanceId(uuid(randomUUID()))
        .setTimeStamp("0")
        .setIsAlive(node.door.isOpen())
        .setState(gossip.MemberInfo.VNodeState[node === leader ? "LEADER" : "FOLLOWER"])
        .setHttpEndPoint(new gossip.EndPoint().setAddress("127.0.0.1").setPort(node.door.port)),
    ),
  );
