package dev.shardway.internal.cluster;

import static org.apache.zookeeper.ZooDefs.Ids.CREATOR_ALL_ACL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.AddWatchMode;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.BadVersionException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.KeeperException.NoNodeException;
import org.apache.zookeeper.KeeperException.NodeExistsException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * One unbroken stretch of contact with ZooKeeper, within one session. Its operations block, and are
 * never retried on a later session. Paths are relative to the cluster's root.
 */
final class Connection {
  private static final String SESSIONS = "sessions";

  /** Keeps a request below ZooKeeper's limit of 1 MiB. */
  private static final int READS_PER_REQUEST = 100;

  private final ZooKeeper zooKeeper;
  private final String root;
  private final List<ACL> acl;
  private final long graceEnds;
  private volatile boolean broken;

  Connection(ZooKeeper zooKeeper, String root, Duration grace, boolean loggedIn) {
    acl = loggedIn ? CREATOR_ALL_ACL : OPEN_ACL_UNSAFE;
    this.zooKeeper = zooKeeper;
    this.root = root + "/";
    this.graceEnds = System.nanoTime() + grace.toNanos();
  }

  void markBroken() {
    broken = true;
  }

  /** Whether the absence of a node may be believed: its owner has had time to put it back. */
  boolean isSettled() {
    return !broken && zooKeeper.getState().isConnected() && System.nanoTime() - graceEnds >= 0;
  }

  /** False if the connect string ends in a path that does not exist. */
  boolean hasBase() throws KeeperException, InterruptedException {
    return zooKeeper.exists("/", false) != null;
  }

  /** Comes before any other operation. */
  void open() throws KeeperException, InterruptedException {
    makeFolder(root.substring(0, root.length() - 1));
    makeFolder(root + SESSIONS);
    String marker = marker(zooKeeper.getSessionId());
    catchUp();
    if (zooKeeper.exists(marker, false) == null) {
      zooKeeper.create(marker, new byte[0], acl, CreateMode.EPHEMERAL);
    }
  }

  /**
   * Also restricts a folder that was made before the cluster had a user. Its parents, which
   * clusters share, stay open.
   */
  private void makeFolder(String path) throws KeeperException, InterruptedException {
    ZKPaths.mkdirs(zooKeeper, path);
    if (acl != OPEN_ACL_UNSAFE) {
      zooKeeper.setACL(path, acl, -1);
    }
  }

  /** Watches everything in a folder, and returns the names in it. */
  List<String> watch(String folder, Watcher watcher) throws KeeperException, InterruptedException {
    makeFolder(root + folder);
    zooKeeper.addWatch(root + folder, watcher, AddWatchMode.PERSISTENT_RECURSIVE);
    return zooKeeper.getChildren(root + folder, false);
  }

  byte @Nullable [] read(String path) throws KeeperException, InterruptedException {
    return read(path, new Stat());
  }

  private byte @Nullable [] read(String path, Stat stat)
      throws KeeperException, InterruptedException {
    try {
      byte[] data = zooKeeper.getData(root + path, false, stat);
      return data == null ? new byte[0] : data;
    } catch (NoNodeException _) {
      return null;
    }
  }

  /** The content of those nodes that exist, in few round trips. */
  Map<String, byte[]> readAll(List<String> paths) throws KeeperException, InterruptedException {
    Map<String, byte[]> found = new HashMap<>();
    for (List<String> batch :
        paths.stream().gather(Gatherers.windowFixed(READS_PER_REQUEST)).toList()) {
      List<OpResult> results =
          zooKeeper.multi(batch.stream().map(path -> Op.getData(root + path)).toList());
      for (int i = 0; i < batch.size(); i++) {
        if (results.get(i) instanceof OpResult.GetDataResult node) {
          found.put(batch.get(i), Objects.requireNonNullElse(node.getData(), new byte[0]));
        } else if (results.get(i) instanceof OpResult.ErrorResult error
            && error.getErr() != Code.NONODE.intValue()) {
          throw KeeperException.create(Code.get(error.getErr()), root + batch.get(i));
        }
      }
    }
    return found;
  }

  /** Those nodes that are absent at the ensemble's leader; none unless that may be believed. */
  Set<String> goneOf(List<String> paths) throws KeeperException, InterruptedException {
    if (paths.isEmpty() || !isSettled()) {
      return Set.of();
    }
    catchUp();
    Set<String> gone = new HashSet<>(paths);
    gone.removeAll(readAll(paths).keySet());
    return isSettled() ? gone : Set.of();
  }

  /** The room that a path takes in a transaction. */
  int bytesOf(String path) {
    return Integer.BYTES + root.length() + path.length();
  }

  /**
   * Makes the path an ephemeral node of this session, unless it holds content that is not ours. A
   * node of our former session is replaced in one transaction, so nobody finds it absent.
   */
  boolean hold(String path, byte[] data, Predicate<byte[]> isOurs)
      throws KeeperException, InterruptedException {
    Op create = Op.create(root + path, data, acl, CreateMode.EPHEMERAL);
    Stat stat = new Stat();
    byte[] found = read(path, stat);
    try {
      if (found == null) {
        zooKeeper.multi(List.of(create));
      } else if (!isOurs.test(found)) {
        return false;
      } else if (stat.getEphemeralOwner() != zooKeeper.getSessionId()) {
        zooKeeper.multi(List.of(ownerLives(stat), Op.delete(root + path, -1), create));
      } else if (!Arrays.equals(found, data)) {
        zooKeeper.setData(root + path, data, stat.getVersion());
      }
      return true;
    } catch (NodeExistsException | NoNodeException | BadVersionException e) {
      if (Arrays.equals(found, read(path))) {
        throw e;
      }
      return hold(path, data, isOurs);
    }
  }

  /** Writes a node that outlasts this session. */
  void keep(String path, byte[] data) throws KeeperException, InterruptedException {
    try {
      zooKeeper.create(root + path, data, acl, CreateMode.PERSISTENT);
    } catch (NodeExistsException _) {
      zooKeeper.setData(root + path, data, -1);
    }
  }

  /** Deletes the node, whoever made it. */
  void remove(String path) throws KeeperException, InterruptedException {
    try {
      zooKeeper.delete(root + path, -1);
    } catch (NoNodeException _) {
      // Somebody else was first.
    }
  }

  /** Makes an ephemeral node that nobody may read, and whose name ends in this session's id. */
  void holdUnreadable(String prefix) throws KeeperException, InterruptedException {
    String path = root + prefix + Long.toHexString(zooKeeper.getSessionId());
    // A node needs some right, and this one is void: an ephemeral node can have no children.
    List<ACL> none = Arrays.asList(new ACL(ZooDefs.Perms.CREATE, ZooDefs.Ids.ANYONE_ID_UNSAFE));
    try {
      // Readable for an instant, since a watcher hears only of the nodes that it may read.
      zooKeeper.multi(
          List.of(
              Op.create(path, new byte[0], acl, CreateMode.EPHEMERAL),
              Op.delete(path, -1),
              Op.create(path, new byte[0], none, CreateMode.EPHEMERAL)));
    } catch (NodeExistsException _) {
      // This session made it on an earlier connection.
    }
  }

  /** Deletes the node if its content is ours. */
  void drop(String path, Predicate<byte[]> isOurs) throws KeeperException, InterruptedException {
    Stat stat = new Stat();
    byte[] found = read(path, stat);
    if (found != null && isOurs.test(found)) {
      zooKeeper.multi(List.of(ownerLives(stat), Op.delete(root + path, -1)));
    }
  }

  /**
   * Guards a delete. Between our read and our delete, our former session may expire and a rival may
   * create the node anew, with the same version. The session's marker is gone by then.
   */
  private Op ownerLives(Stat node) {
    return Op.check(marker(node.getEphemeralOwner()), -1);
  }

  private String marker(long session) {
    return root + SESSIONS + "/" + Long.toHexString(session);
  }

  private void catchUp() throws KeeperException, InterruptedException {
    zooKeeper.sync(root + SESSIONS);
  }
}
